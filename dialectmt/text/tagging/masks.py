"""Show the tagger a plain stand-in for what it would shred or misread, and put the user's text back afterwards."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from dialectmt.text.kana import KANA, KANJI, KATAKANA, VARIATION_SELECTORS
from dialectmt.text.tagging.dialect_forms import dialect_reading, standard_forms
from dialectmt.text.tagging.furigana import fit_reading
from dialectmt.text.tagging.morphemes import Morpheme
from dialectmt.text.words import Word

# Each stand-in character comes with the typed text that it stands for.
Units = list[str]

_VARIANT_KANJI = dict(zip("髙﨑𠮷𠀋𡈽𠮟剝頰塡嵜濵邉", "高崎吉丈土叱剥頬填崎浜辺", strict=True))
_NASAL_KANA = dict(zip("かきくけこカキクケコ", "がぎぐげごガギグゲゴ", strict=True))
_MARKS = f"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u3099-\u309c\u200c\u200d{VARIATION_SELECTORS}"
_LETTER = "A-Za-zＡ-Ｚａ-ｚÀ-ÖØ-öø-\u02ff\u0370-\u1fff"
_DIGIT = "0-9０-９"
_ALPHANUMERIC = f"[{_LETTER}{_DIGIT}][{_LETTER}{_DIGIT}\u0300-\u036f]*+"
_PICTURE = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u25ca\u25cc-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_PAGE_NAME = f"[{KATAKANA}ー・{KANJI}]++"
# Everything but ordinary Japanese letters and punctuation. Most lines have none of it.
_UNUSUAL = re.compile(f"[^ {KANA}ー々\u4e00-\u9fff、。「」『』・！？（）…〜～,.!?]")
_VARIANTS = re.compile(f"[{''.join(_VARIANT_KANJI)}]")
_SPANS = re.compile(
    f"(?P<url>(?:(?:https?|ftp)://|www\\.)(?:[!#-;=?-~]++|(?<=[/=#_]){_PAGE_NAME}(?:の{_PAGE_NAME})*+)++)"
    f"|(?P<number>[{_DIGIT}]++(?:[.,:．，：][{_DIGIT}]++)*+(?![{_LETTER}@_]|[.+-][A-Za-z]))"
    f"|(?P<word>{_ALPHANUMERIC}(?:[-'’._@+%&/:,．，：]++{_ALPHANUMERIC})*+)"
    f"|(?P<letter>[{KANA}][{_MARKS}]++|[{KANJI}][{VARIATION_SELECTORS}]++|[\uf900-\ufaff\U0002f800-\U0002fa1f{''.join(_VARIANT_KANJI)}])"
    # Control characters are here because MeCab skips some and stops at NUL.
    f"|(?P<symbol>[{_PICTURE}{_MARKS}\u20e3\U000e0020-\U000e007f\x00-\x1f\x7f-\x9f\ud800-\udfff]++)"
)


def mask(line: str) -> tuple[str, Units | None]:
    """The text for the tagger and, if it differs, what was typed for each of its characters."""
    units = None
    if _UNUSUAL.search(line) or _VARIANTS.search(line):
        line, units = _replace(line, units, _plain_forms(line))
    return _replace(line, units, forms) if (forms := standard_forms(line)) else (line, units)


def unmask(morphemes: list[Morpheme], text: str, units: Units) -> list[Morpheme]:
    """The morphemes of masked `text`, with words as typed."""
    restored = []
    start = 0
    for morpheme in morphemes:
        surface = morpheme.surface
        start = text.index(surface, start)
        typed = units[start : start + len(surface)]
        start += len(surface)
        if (spelling := "".join(typed)) != surface:
            kana = fit_reading(surface, dialect_reading(morpheme, typed[-1]), typed)
            morpheme = morpheme.with_word(Word(spelling, kana, morpheme.word.function))
        if spelling or not surface:
            restored.append(morpheme)
    return restored


def _plain_forms(line: str) -> Iterator[tuple[int, int, str]]:
    for match in _SPANS.finditer(line):
        if match.lastgroup == "letter":
            letter = unicodedata.normalize("NFC", match[0][0])
            plain = _NASAL_KANA.get(letter, letter) if "゜" in match[0] else _VARIANT_KANJI.get(letter, letter)
        else:
            plain = {"number": "0", "symbol": "♪"}.get(match.lastgroup or "", "X")
        yield *match.span(), plain


def _replace(text: str, units: Units | None, changes: Iterable[tuple[int, int, str]]) -> tuple[str, Units | None]:
    """Typed characters go to the stand-in's one by one, and its last takes all that remain."""
    pieces: list[str] = []
    new_units: Units = []
    typed = text if units is None else units
    done = 0
    for start, end, plain in changes:
        last = min(start + len(plain) - 1, end)
        pieces += text[done:start], plain
        new_units += typed[done:last]
        new_units += [""] * (start + len(plain) - 1 - last)
        new_units.append("".join(typed[last:end]))
        done = end
    if not pieces:
        return text, units
    return "".join(pieces) + text[done:], [*new_units, *typed[done:]]
