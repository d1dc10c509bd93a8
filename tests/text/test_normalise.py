import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.text.kana import has_kanji, is_japanese, swap_kana, to_hiragana, to_katakana
from dialectmt.text.normalise import normalise

TRICKY = st.text("かはうカハツｶﾊﾞﾟｰー゛゜\u3099\u309a⸢⸣↑˥ｎ　 \t\nae\u0301\u0308漢\ufa19\ufe0f…", max_size=12)


@pytest.mark.parametrize(
    ("typed", "repaired"),
    [
        ("ｶﾞｯｺｰﾆ ｲｸ｡", "ガッコーニ イク。"),
        ("か\u3099っこう", "がっこう"),
        ("カ゛ッコー ハ゜ン", "ガッコー パン"),
        (" ハヨー　　ミズン\tドコエ\u00a0", "ハヨー ミズン ドコエ"),
        ("a\u0308a\u0308 c\u030c", "ää č"),
        ("ア⸢サ⸣ビ ⌈ア⌉メ ハ↑シ↓ ミ˥ズ", "アサビ アメ ハシ ミズ"),
    ],
)
def test_repairs(typed, repaired):
    assert normalise(typed) == repaired


@pytest.mark.parametrize("typed", ["カ゜", "カ\u309a", "ｶﾟ"])
def test_nasal_g_has_one_form_that_is_not_the_stop(typed):
    assert normalise(typed) == "カ゜" != normalise("ガ")


@pytest.mark.parametrize(
    "text",
    [
        "ＡＢＣ１２３！？～…",
        "ホｎト ふチ ㇷ゜",
        "髙橋と𠮷野家と\ufa19社と葛\U000e0100城",
        "👨\u200d👩\u200d👧 1\ufe0f\u20e3",
        "ma˥ ↑ ⌈x⌉ ʔa̰ː",
        "売上↑です",
        "゜ ア゛",
    ],
)
def test_notation_is_left_alone(text):
    assert normalise(text) == text


def test_accents_are_kept_on_request():
    assert normalise("ア⸢サ⸣ﾋﾞ", keep_accents=True) == "ア⸢サ⸣ビ"


@given(TRICKY | st.text(), st.booleans())
def test_normalising_twice_changes_nothing(text, keep_accents):
    once = normalise(text, keep_accents)
    assert normalise(once, keep_accents) == once


@given(TRICKY | st.text())
def test_only_white_space_is_lost(text):
    def parts(text):
        return sorted("".join(unicodedata.normalize("NFKD", text).split()))

    assert parts(normalise(text, keep_accents=True)) == parts(text)


def test_kana_conversions():
    assert to_hiragana("ヴァイオリンの音ー") == "ゔぁいおりんの音ー"
    assert to_katakana("いすゞ") == "イスヾ"
    assert swap_kana("ふチ") == "フち"


@given(st.text())
def test_swapping_kana_twice_changes_nothing(text):
    assert swap_kana(swap_kana(text)) == text


def test_scripts_are_told_apart():
    assert has_kanji("𠮷")
    assert not has_kanji("よし")
    assert is_japanese("ﾖｼ")
    assert not is_japanese("hyvä ＡＢ 한글 。")
