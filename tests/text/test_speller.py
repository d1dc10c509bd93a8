import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.text.speller import Speller
from dialectmt.text.words import Word

PLAIN = Speller.learn([])
KANA_TEXT = st.text("あいうかがきくこしすたてとなにのはまみもらるをんっょー、。1A😀 ", max_size=40)


def sentence(text):
    """Words written as 水:みず, or as を."""
    return [Word(word.split(":")[0], word.split(":")[-1], ":" not in word) for word in text.split()]


@pytest.mark.parametrize(
    ("kana", "written"),
    [
        ("がっこうで べんきょうする。", "学校で勉強する。"),
        ("ほんとうに みずを のんだ。", "本当に水を飲んだ。"),
        ("こーひーを 2はい、OK？", "コーヒーを2杯、OK？"),
        ("New York の てんき", "New Yorkの天気"),
        ("", ""),
    ],
)
def test_the_dictionary_alone_spells_everyday_japanese(kana, written):
    assert PLAIN.spell(kana) == written


def test_garbled_words_stay_kana_beside_good_ones():
    assert PLAIN.spell("がっこうに ぷしぅかなうんてぃ") == "学校にぷしぅかなうんてぃ"


def test_the_corpus_teaches_new_words_and_its_own_habits():
    speller = Speller.learn([sentence("御嶽:うたき で 珈琲:こーひー を のむ 。")] * 5)
    assert speller.spell("うたきで こーひーを のむ。") == "御嶽で珈琲をのむ。"


def test_neighbours_decide_between_homophones_and_a_tie_stays_kana():
    speller = Speller.learn([sentence("丸木:まるき 橋:はし 。"), sentence("竹:たけ 箸:はし 。")] * 20)
    assert speller.spell_chunks(["まるき", "はし。"]) == ["丸木", "橋。"]
    assert speller.spell_chunks(["たけ", "はし。"]) == ["竹", "箸。"]
    assert speller.spell("はし。") == "はし。"


def test_a_corpus_without_kanji_does_not_turn_the_speller_off():
    speller = Speller.learn([sentence("がっこう に いく 。")] * 50)
    assert speller.spell("がっこう") == "学校"


def test_json_keeps_what_was_learnt():
    speller = Speller.learn([sentence("御嶽:うたき へ 行く:いく 。")] * 3)
    assert Speller.from_json(json.loads(json.dumps(speller.to_json()))).spell("うたきへいく") == "御嶽へ行く"


def test_a_very_long_run_is_spelt_to_its_end():
    assert PLAIN.spell("がっこうでべんきょうして" * 500) == "学校で勉強して" * 500


@given(st.lists(KANA_TEXT | st.text(max_size=8), max_size=4))
def test_only_hiragana_is_ever_replaced(chunks):
    for chunk, found in zip(chunks, PLAIN.find_spellings(chunks), strict=True):
        done = 0
        for start, end, stem in found:
            assert done <= start < end <= len(chunk)
            assert stem
            assert all("ぁ" <= kana <= "ゞ" or kana == "ー" for kana in chunk[start:end])
            done = end


@given(KANA_TEXT)
def test_earlier_lines_make_no_difference(line):
    assert PLAIN.spell(line) == Speller.learn([]).spell(line)
