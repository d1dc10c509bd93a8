"""Puts the user's own spelling back on a translation, which the model wrote in hiragana."""

from collections.abc import Iterator
from itertools import groupby
from os.path import commonprefix

from dialectmt.text import dictionary
from dialectmt.text.kana import has_kanji, to_hiragana, to_katakana
from dialectmt.text.speller import Speller
from dialectmt.text.stems import Spelling, apply_spellings, split_stem
from dialectmt.text.words import Word

_LONG_MATCH = 3  # so many kana do not match by chance
_LONGEST_CHANGE = 40
_LONGEST_FORM = 12
_RAREST_OTHER_READING = 1e-7


def restore(source: list[list[Word]], outputs: list[str], speller: Speller | None) -> list[str]:
    """Each chunk's translation in ordinary spelling.

    What is unchanged is written as in `source`. The rest is spelt by `speller`, or stays hiragana without one.
    """
    unchanged = [
        to_hiragana("".join(word.kana for word in words)) == output
        for words, output in zip(source, outputs, strict=True)
    ]
    proposals = speller.find_spellings(outputs) if speller and not all(unchanged) else [[] for _ in outputs]
    return [
        "".join(word.surface for word in words) if same else _restore_chunk(words, output, proposed)
        for words, output, same, proposed in zip(source, outputs, unchanged, proposals, strict=True)
    ]


def _restore_chunk(words: list[Word], output: str, proposals: list[Spelling]) -> str:
    kept: list[Spelling | None] = [None] * len(output)  # what the user wrote at each position
    for spelling in _find_kept(words, to_hiragana(output)):
        start, end, _ = spelling
        kept[start:end] = [spelling] * (end - start)
    for proposal in proposals:
        start, end, _ = proposal
        covered = set(kept[start:end])
        if None in covered and all(_gives_way(old, proposal) for old in covered if old):
            kept[start:end] = [proposal] * (end - start)
    return apply_spellings(output, [one for one in dict.fromkeys(kept) if one and one[2]])


def _gives_way(old: Spelling, new: Spelling) -> bool:
    """Whether the user's spelling is only a piece of a new word, as 子 is of 子供, or matched it by chance."""
    start, end, stem = old
    return not stem or (new[0] <= start and end <= new[1] and (stem in new[2] or end - start == 1))


def _find_kept(words: list[Word], output: str) -> Iterator[Spelling]:
    """Follow the user's words through the output. Hiragana that is still there comes with an empty stem."""
    units = list(_units(words))
    limit = len(output)
    while units and output.endswith(units[-1][0], 0, limit) and not _may_be_chance(units, output, limit):
        reading, surface = units.pop()
        limit -= len(reading)
        yield from _whole_word(reading, surface, limit)

    output = output[:limit]
    cursor = skipped = 0
    for reading, surface in units:
        stem, length = split_stem(reading, surface)
        # The less of a word there is to recognise, the closer to its old place it has to be.
        reach = skipped + 8 if len(reading) >= _LONG_MATCH else skipped + 2 if stem and skipped else 0
        start = output.find(reading, cursor, cursor + reach + len(reading))
        if start >= 0:
            yield from _whole_word(reading, surface, start)
            cursor, skipped = start + len(reading), 0
        elif stem and (spelling := _find_stem(stem, reading[:length], output, cursor, reach if skipped else 0)):
            yield spelling
            cursor, skipped = spelling[1], len(reading) - length
        else:
            shared = 0 if stem or skipped else len(commonprefix([reading, output[cursor : cursor + len(reading)]]))
            yield cursor, cursor + shared, ""
            skipped = min(skipped + len(reading), _LONGEST_CHANGE)


def _may_be_chance(units: list[tuple[str, str]], output: str, limit: int) -> bool:
    """Whether the last word's place at the end of the output is in doubt, so that it is better sought from the left."""
    reading, surface = units[-1]
    return len(units) == 1 and limit > len(reading) and reading != surface and len(reading) < _LONG_MATCH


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


def _whole_word(reading: str, surface: str, start: int) -> Iterator[Spelling]:
    stem, length = split_stem(reading, surface)
    yield start, start + length, stem
    yield start + length, start + len(reading), ""


def _find_stem(stem: str, reading: str, output: str, cursor: int, reach: int) -> Spelling | None:
    """Where a word that changed is still written with its stem: 買 in かった, or 来 in こない."""
    start = output.find(reading, cursor, cursor + reach + len(reading))
    if start >= 0 and len(reading) >= (_LONG_MATCH if has_kanji(stem) else 2):
        return start, start + len(reading), stem
    if not has_kanji(stem):
        return None
    start = max(start, cursor)
    for end in range(min(start + _LONGEST_FORM, len(output)), start, -1):
        for entry in dictionary.look_up(output[start:end]) or ():
            if entry.surface.startswith(stem):
                found, length = split_stem(output[start:end], entry.surface)
                same_reading = output[start : start + length] == reading
                if found == stem and (same_reading or entry.probability >= _RAREST_OTHER_READING):
                    return start, start + length, stem
    return None
