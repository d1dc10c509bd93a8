"""A word as the rest of the package sees it."""

from typing import NamedTuple


class Word(NamedTuple):
    surface: str
    kana: str  # Kanji read as hiragana; katakana, digits, Latin, punctuation and unreadable kanji as typed.
    function: bool  # A particle, auxiliary, suffix or punctuation.
