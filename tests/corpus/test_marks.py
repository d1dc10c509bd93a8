from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.corpus.marks import COJADS, FURUSATO, strip_marks, strip_pair


@pytest.mark.parametrize(
    ("convention", "marked", "clean"),
    [
        (COJADS, "カカ゜ミ〔1〕　｛笑｝　マｎド　X1サン◆　＊＊", "カカ゜ミ マｎド X1サン"),
        (COJADS, "（Ｆ：あれ）　（１ＳＧ：私）［は］　＜行く＝参る＞　×××。", "あれ 私は 行く。"),
        (COJADS, "（Ｒ：＜（Ｆ：あの）　人＝彼＞）", "あの 人"),
        (FURUSATO, "そう［です］（Ａ　うん　｛笑｝）　山［＝畑］へ｜小声｜　／／／", "そうです 山へ"),
        (FURUSATO, "そう[です](A うん) 山[=畑]へ|小声| /// {咳} ***", "そうです 山へ"),
        (FURUSATO, "ハヨー　――　中　略　――　イコー", "ハヨー イコー"),
        ((), "（Ｆ：あれ）　｛笑｝", "（Ｆ：あれ）　｛笑｝"),
    ],
)
def test_marks_go_and_speech_stays(convention, marked, clean):
    assert strip_marks(marked, convention, Counter()) == clean


def test_what_is_stripped_is_counted():
    stripped = Counter()
    strip_marks("ア｛笑｝　イ｛咳｝〔2〕", COJADS, stripped)
    assert stripped == {"non-speech ｛ ｝": 2, "note 〔 〕": 1}


@pytest.mark.parametrize(
    ("marked", "clean"),
    [
        (("ソ　ソーダ　ネー", "×　そうだ　ねえ"), ("ソ ソーダ ネー", "_ そうだ ねえ")),
        (("＊＊＊　イク　＊＊。", "＊＊＊　行く　＊＊。"), ("イク。", "行く。")),
        (("イク　｛笑｝　ヨ", "行く　よ"), ("イク ヨ", "行く よ")),
        (("イク　＊　ヨ", "行く　の　よ"), ("イク ヨ", "行くの よ")),
        (("ソ　ソーダ　ネー", "×　そうだねえ"), ("ソ ソーダ ネー", "そうだねえ")),
        (("ンダ", "／／／。"), ("ンダ", "")),
    ],
)
def test_chunks_stay_matched(marked, clean):
    assert strip_pair(*marked, FURUSATO, Counter()) == clean


WORDS = st.sampled_from(["ア", "イ。", "ウ〔1〕", "エ｛笑 い｝", "［オ］", "×", "＊＊。", "カ×"])


@given(st.lists(st.tuples(WORDS, WORDS), max_size=8), st.sampled_from([COJADS, FURUSATO]))
def test_matched_sides_stay_matched_and_lose_no_word(chunks, convention):
    marked = ["　".join(pair[side] for pair in chunks) for side in (0, 1)]
    clean = strip_pair(*marked, convention, Counter())
    for before, after in zip(marked, clean, strict=True):
        assert [c for c in after if c.isalpha()] == [c for c in before if c in "アイウエオカ"]
    assert not all(clean) or len(clean[0].split()) == len(clean[1].split())


@given(st.text("ア（）Ｆ：［］＝＜＞｛｝｜×＊／―　。", max_size=30), st.sampled_from([COJADS, FURUSATO]))
def test_broken_marks_add_no_character(text, convention):
    assert not Counter(strip_marks(text, convention, Counter()).replace(" ", "")) - Counter(text)
