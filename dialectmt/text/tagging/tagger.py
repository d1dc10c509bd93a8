"""MeCab with UniDic, made safe for lines of any length and quick to call."""

import re
from collections.abc import Callable
from functools import cache

from dialectmt.text.tagging.furigana import fit_reading
from dialectmt.text.tagging.mecab import Parse, dialect_parser, unidic_parser
from dialectmt.text.tagging.morphemes import EDGE, FUNCTION_ROLES, Morpheme, Role, role_of
from dialectmt.text.words import Word

# MeCab is quadratic in a run of one script and crashes on a huge line, so it gets windows that end at a pause.
WINDOW = 300
_WINDOWS = re.compile(f".{{1,{WINDOW}}}$|.{{1,{WINDOW}}}(?:(?<=[。！？、])|(?= ))|.{{{WINDOW}}}", re.DOTALL)
# A row of text per morpheme is the key of the cache. fugashi's nodes would parse the features every time.
_ROW = r"%M\t%H\n"
_CACHED_MORPHEMES = 100_000
# Positions in UniDic's features. An unknown word has the first six only.
_FORM, _LEMMA, _BASE, _ORIGIN, _VOICING, _KANA, _BASE_KANA = 5, 7, 10, 12, 14, 17, 18
_MISSING = "," * _BASE_KANA
_VOICED = "濁音形", "半濁音形"


class Tagger:
    """`refine` is applied once to each distinct morpheme, not to each occurrence."""

    def __init__(self, refine: Callable[[Morpheme], Morpheme]) -> None:
        self._parse = dialect_parser(_ROW)
        self._morphemes = _Morphemes(refine)

    def tag(self, text: str) -> list[Morpheme]:
        """The morphemes of masked text, between two edges."""
        if len(text) <= WINDOW:
            rows = self._parse(text)
        else:
            rows = "\n".join(filter(None, map(self._parse, _WINDOWS.findall(text))))
        return [EDGE, *map(self._morphemes.__getitem__, rows.split("\n") if rows else ()), EDGE]


def word_at(text: str, length: int) -> tuple[int, int, Role]:
    """The start, end and role of the word in which the first `length` characters of a short text end."""
    end = 0
    for row in dialect_parser(_ROW)(text).split("\n"):
        surface, _, features = row.partition("\t")
        end += len(surface)
        if end >= length:
            break
    return end - len(surface), end, role_of(surface, ",".join(features.split(",")[:4]))


def strangeness(text: str) -> float:
    """MeCab's cost per character of the start of a text, which is high where it has to shred it."""
    window = text[:WINDOW]
    return int(_cost_parser()(window)) / len(window)


@cache
def _cost_parser() -> Parse:
    return unidic_parser(" ", "%pc")


class _Morphemes(dict[str, Morpheme]):
    def __init__(self, refine: Callable[[Morpheme], Morpheme]) -> None:
        self._refine = refine

    def __missing__(self, row: str) -> Morpheme:
        if len(self) >= _CACHED_MORPHEMES:
            self.clear()
        morpheme = self[row] = self._refine(_parse_row(row))
        return morpheme


def _parse_row(row: str) -> Morpheme:
    text, _, rest = row.partition("\t")
    surface = text.lstrip(" ")
    features = (rest + _MISSING).split(",", _BASE_KANA + 1)
    pos = ",".join(features[:4])
    role = role_of(surface, pos)
    # UniDic also lists 丸い as the slurred まりい, and may pick that.
    slurred = surface == features[_BASE] and role is Role.ADJECTIVE and features[_VOICING] != "濁音形"
    reading = features[_BASE_KANA if slurred else _KANA].strip("*")
    word = Word(surface, fit_reading(surface, reading), role in FUNCTION_ROLES)
    lemma, native, voiced = features[_LEMMA].partition("-")[0], features[_ORIGIN] == "和", features[_VOICING] in _VOICED
    return Morpheme(surface, word, role, pos, features[_FORM], lemma, native, voiced, text != surface)
