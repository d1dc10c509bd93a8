"""One alphabet for all scripts, so that sentences are compared by how they sound and not by how they are written."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from dialectmt.text.kana import has_kanji, is_japanese, to_hiragana
from dialectmt.text.normalise import normalise
from dialectmt.text.romaji import to_romaji

if TYPE_CHECKING:
    from dialectmt.text.reader import Reader

# The scholarly transliteration, which for Serbian is its own Latin spelling.
_CYRILLIC = (
    "аa бb вv гg ґg дd ђđ ѓǵ еe ёë єje жž зz ѕdz иi іi їji йj јj кk лl љlj мm нn њnj оo пp рr сs тt ћć ќḱ уu ўŭ "
    "фf хh цc чč џdž шš щšč ъǎ ыy ь эè юju яja"
)
_FROM_CYRILLIC = str.maketrans(
    {cased(pair[0]): cased(pair[1:]) for pair in _CYRILLIC.split() for cased in (str.lower, str.capitalize)}
)
_HAS_CYRILLIC = re.compile("[\u0400-\u04ff]")
# Letters that Unicode does not take apart into a plain letter and a mark.
_PLAIN = {"đ": "d", "ð": "d", "ł": "l", "ø": "o", "æ": "ae", "œ": "oe", "ß": "ss", "þ": "th", "ŋ": "ng", "ı": "i"}
_FULL_STOPS = ".!?。…"
_APOSTROPHES = "'’ʼ"


class _Table(dict[int, str]):
    """A table for `str.translate` that is filled in as characters turn up."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._rule(chr(code)))


def romanise(text: str) -> str:
    """Japanese and Cyrillic in Latin letters. Japanese loses its spaces; other scripts pass."""
    text = normalise(text)
    if is_japanese(text):
        return _romanise_japanese("".join(to_hiragana(text).split()))
    return text.translate(_FROM_CYRILLIC) if _HAS_CYRILLIC.search(text) else text


def paper_letters(roman: str, keep_diacritics: bool = False) -> str:
    """Sato and Heffernan's 28 symbols: a to z, comma and full stop. With diacritics, any letter stays as it is."""
    return roman.lower().translate(_paper_table(keep_diacritics))


def words_of(roman: str) -> list[str]:
    """The words without punctuation and digits. Only a capital inside a word survives: it may stand for a sound."""
    words = (word.strip("'") for word in roman.translate(_WORD_TABLE).split())
    return [word.lower() if word.isupper() else word[0].lower() + word[1:] for word in words if word]


@lru_cache(maxsize=1 << 16)
def _romanise_japanese(text: str) -> str:
    if has_kanji(text):
        text = "".join(word.kana for chunk in _reader().bunsetsu(text) for word in chunk)
    return to_romaji(text.replace("ｎ", "ん"))


@cache
def _reader() -> "Reader":
    from dialectmt.text.reader import Reader

    return Reader()


@cache
def _paper_table(keep_diacritics: bool) -> _Table:
    def reduce(character: str) -> str:
        parts = unicodedata.normalize("NFKC" if keep_diacritics else "NFKD", character).lower()
        if unicodedata.category(character).startswith("P") and character not in _APOSTROPHES:
            return "." if parts[0] in _FULL_STOPS else ","
        if keep_diacritics:
            return "".join(part for part in parts if part.isalpha() and not is_japanese(part) and part != "ー")
        return "".join(part if "a" <= part <= "z" else _PLAIN.get(part, "") for part in parts)

    return _Table(reduce)


def _word_character(character: str) -> str:
    if character in _APOSTROPHES:
        return "'"
    return character if unicodedata.category(character)[0] in "LM" else " "


_WORD_TABLE = _Table(_word_character)
