"""Finds the user's words, or at least their stems, in the hiragana of a translation."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import Prefix

from dialectmt.text import dictionary
from dialectmt.text.kana import has_kanji, to_hiragana, to_katakana
from dialectmt.text.spelling.stems import Spelling, split_stem
from dialectmt.text.words import Word

_LONG_MATCH = 3  # so many kana do not match by chance
_LONGEST_CHANGE = 40
_LONGEST_FORM = 12
_RAREST_OTHER_READING = 1e-8
_HONORIFICS = ("お", "ご")


def find_kept(words: list[Word], output: str) -> Iterator[Spelling]:
    """The stretches of `output` that the user wrote too, none overlapping. Those in hiragana have an empty stem."""
    units = list(_units(words))
    limit = len(output)
    # A first word is sought from the left, so that 目 is not found at the end of あめ.
    while len(units) > 1 and output.endswith(units[-1][0], 0, limit):
        reading, surface = units.pop()
        limit -= len(reading)
        yield from _spelt(reading, surface, limit)

    output = output[:limit]
    cursor = skipped = 0
    for reading, surface in units:
        stem, length = split_stem(reading, surface)
        # The less of a word there is to recognise, the closer to its old place it has to be.
        near = skipped + 2 if skipped else int(output.startswith(_HONORIFICS, cursor))
        reach = skipped + 8 if len(reading) >= _LONG_MATCH else near if stem else 0
        if (start := output.find(reading, cursor, cursor + reach + len(reading))) >= 0:
            yield from _spelt(reading, surface, start)
            cursor, skipped = start + len(reading), 0
        elif stem and (form := _find_form(reading, surface, output, cursor, near)):
            yield from _spelt(*form)
            cursor, skipped = form[2] + len(form[0]), max(len(reading) - length, 1)
        else:
            shared = 0 if stem or skipped else Prefix.similarity(reading, output[cursor : cursor + len(reading)])
            yield cursor, cursor + shared, ""
            skipped = min(skipped + len(reading), _LONGEST_CHANGE)


def _units(words: list[Word]) -> Iterator[tuple[str, str]]:
    """Readings with their surfaces. A run of katakana stands or falls as one, however the tagger cut it."""
    for katakana, group in groupby(
        words, lambda word: word.surface == to_katakana(word.kana) != to_hiragana(word.kana)
    ):
        if katakana:
            surface = "".join(word.surface for word in group)
            yield to_hiragana(surface), surface
        else:
            yield from ((to_hiragana(word.kana), word.surface) for word in group if word.kana)


def _spelt(reading: str, surface: str, start: int) -> Iterator[Spelling]:
    stem, length = split_stem(reading, surface)
    yield start, start + length, stem
    yield start + length, start + len(reading), ""


def _find_form(reading: str, surface: str, output: str, cursor: int, reach: int) -> tuple[str, str, int] | None:
    """The reading, surface and start of another form of a word: 買っ for 買う, or 来 read こ for 来 read き."""
    stem, length = split_stem(reading, surface)
    stem_reading, ending = reading[:length], reading[length:]
    found = output.find(stem_reading, cursor, cursor + reach + length)
    start = max(found, cursor)
    if has_kanji(stem):
        for end in range(min(start + _LONGEST_FORM, len(output)), start, -1):
            form = output[start:end]
            for entry in dictionary.look_up(form) or ():
                if entry.surface.startswith(stem) and _is_form_of(stem, stem_reading, ending, form, entry):
                    return form, entry.surface, start
    # No dictionary has a dialect's forms, such as 思て or 行ぐ.
    voiced = unicodedata.normalize("NFD", output[start + length : start + length + 1])[1:] == "\u3099"
    if found >= 0 and ending and (length > 1 or voiced):
        return stem_reading, stem, start
    return None


def _is_form_of(stem: str, stem_reading: str, ending: str, form: str, entry: dictionary.Entry) -> bool:
    new_stem, length = split_stem(form, entry.surface)
    if new_stem != stem or form[:length] == stem_reading:
        return new_stem == stem
    # Most kanji have some short reading that would fit by chance. 来る is the one verb whose bare stem changes.
    convincing = entry.surface != stem or stem == "来" or (length > 1 and not ending)
    return convincing and entry.probability >= _RAREST_OTHER_READING
