import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.text.romaji import to_romaji


@pytest.mark.parametrize(
    ("kana", "romaji"),
    [
        ("もって", "motte"),
        ("しちつふじ", "shichitsufuji"),
        ("きょう しゃしん まっちゃ", "kyou shashin matcha"),
        ("きんようび れんあい しんぶん", "kin'youbi ren'ai shinbun"),
        ("ラーメン ファイル ティー ウォッチ", "raamen fairu tii wotchi"),
        ("くゎっちー とぅい てゃー", "kwatchii tui tyaa"),
        ("カカ゜ミ", "kangami"),
        ("あっ、いすゞ なぁ", "a'、isuzu naa"),
        ("髙😀あ\nい", "髙😀a\ni"),
    ],
)
def test_hepburn(kana, romaji):
    assert to_romaji(kana) == romaji


@given(st.text(st.characters(min_codepoint=ord("ぁ"), max_codepoint=ord("ゖ")), min_size=1))
def test_all_kana_become_ascii(kana):
    romaji = to_romaji(kana)
    assert romaji
    assert romaji.isascii()


@given(st.text(st.characters(max_codepoint=0x3040)))
def test_other_characters_pass(text):
    assert to_romaji(text) == text
