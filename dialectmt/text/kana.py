"""Tell the Japanese scripts apart, and convert between the two kinds of kana."""

import re

# Bodies of regular expression character classes.
HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヺヽヾㇰ-ㇿ"
KANA = HIRAGANA + KATAKANA
KANJI = "々〆〇〻\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
VARIATION_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"

_HIRAGANA_CODES = [*range(ord("ぁ"), ord("ゖ") + 1), ord("ゝ"), ord("ゞ")]
_TO_KATAKANA = {code: code + 0x60 for code in _HIRAGANA_CODES}
_TO_HIRAGANA = {code + 0x60: code for code in _HIRAGANA_CODES}
_SWAP = _TO_KATAKANA | _TO_HIRAGANA
_VOICED = dict(zip("かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ", strict=True))
_ROWS = (
    *("あいうえお", "かきくけこ", "がぎぐげご", "さしすせそ", "ざじずぜぞ", "たちつてと", "だぢづでど"),
    *("なにぬねの", "ばびぶべぼ", "まみむめも", "やいゆえよ", "らりるれろ", "わいうえお"),
)
_KANJI = re.compile(f"[{KANJI}]")
_JAPANESE = re.compile(f"[{KANA}ｦ-ﾝ{KANJI}]")


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def to_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def swap_kana(text: str) -> str:
    """Hiragana becomes katakana and katakana hiragana, so a contrast between the two survives."""
    return text.translate(_SWAP)


def is_japanese(text: str) -> bool:
    """Whether the text has any kana or kanji."""
    return _JAPANESE.search(text) is not None


def has_kanji(text: str) -> bool:
    return _KANJI.search(text) is not None


def voiced(hiragana: str) -> str:
    """With the first consonant voiced: はこ gives ばこ."""
    return _VOICED.get(hiragana[:1], hiragana[:1]) + hiragana[1:]


def with_last_vowel(hiragana: str, vowel: str) -> str:
    """With another vowel in the last kana: たか and お give たこ."""
    row = next((row for row in _ROWS if hiragana[-1] in row), None)
    return hiragana[:-1] + row["あいうえお".index(vowel)] if row else hiragana
