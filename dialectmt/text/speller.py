"""Turns kana into ordinary Japanese. Where it is unsure it leaves the kana, as a wrong kanji is worse."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

from dialectmt.text.dictionary import COMMA, EDGE, NOUN, NUMERAL
from dialectmt.text.kana import HIRAGANA, has_kanji, to_hiragana
from dialectmt.text.spelling.choice import choose_spellings
from dialectmt.text.spelling.lattice import weigh_spellings
from dialectmt.text.spelling.lexicon import Lexicon, SpeltWord
from dialectmt.text.spelling.stems import Spelling, apply_spellings
from dialectmt.text.words import Word

_LONGEST_WORD = 40
_LEAST_KANJI_SHARE = 0.02
_READING = re.compile(f"[{HIRAGANA}ー]+")
# Everything but kana is known only by its class, and counted as a word that has no reading.
_CONTEXT_WORDS = {EDGE: ("", "。"), COMMA: ("", "、"), NUMERAL: ("", "0"), NOUN: ("", "A")}


class Speller:
    """A word bigram model of a corpus that falls back on the dictionary."""

    def __init__(self, words: list[SpeltWord], pairs: dict[tuple[int, int], int]) -> None:
        self._words, self._pairs = words, pairs

    @classmethod
    def learn(cls, sentences: Iterable[list[Word]]) -> Self:
        numbers: dict[SpeltWord, int] = {}
        pairs: Counter[tuple[int, int]] = Counter()
        for sentence in sentences:
            words = [_CONTEXT_WORDS[EDGE], *(_spelt(word) for word in sentence if word.surface)]
            pairs.update(pairwise(numbers.setdefault(word, len(numbers)) for word in words))
        # A standard side that is transcribed in kana says nothing about spelling.
        if sum(has_kanji(surface) for _, surface in numbers) < _LEAST_KANJI_SHARE * len(numbers):
            return cls([], {})
        return cls(list(numbers), dict(pairs))

    def to_json(self) -> dict[str, Any]:
        pairs = [[*pair, count] for pair, count in self._pairs.items()]
        return {"words": [list(word) for word in self._words], "pairs": pairs}

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> Self:
        words = [(reading, surface) for reading, surface in value["words"]]
        return cls(words, {(first, second): count for first, second, count in value["pairs"]})

    def spell(self, kana_line: str) -> str:
        """Spell a line of hiragana. Spaces mark boundaries and are dropped, except between Latin words or numbers."""
        chunks = kana_line.split()
        spelt = self.spell_chunks(chunks)
        for index, (left, right) in enumerate(pairwise(chunks)):
            if left[-1].isascii() and right[0].isascii():
                spelt[index] += " "
        return "".join(spelt)

    def spell_chunks(self, chunks: list[str]) -> list[str]:
        """Spell each chunk in the context of the others. All but hiragana passes through."""
        return [apply_spellings(chunk, found) for chunk, found in zip(chunks, self.find_spellings(chunks), strict=True)]

    def find_spellings(self, chunks: list[str]) -> list[list[Spelling]]:
        """For each chunk, in order, the stretches that are surely written otherwise."""
        text = "".join(chunks)
        places = [(index, offset) for index, chunk in enumerate(chunks) for offset in range(len(chunk))]
        found: list[list[Spelling]] = [[] for _ in chunks]
        for run in _READING.finditer(text):
            left, right = run.span()
            cuts = [left, *(at for at in range(left + 1, right) if places[at][1] == 0), right]
            pieces = [text[start:end] for start, end in pairwise(cuts)]
            for start, end, stem in self._spell_run(pieces, text[left - 1 : left] or "。", text[right : right + 1]):
                index, offset = places[left + start]
                found[index].append((offset, offset + end - start, stem))
        return found

    def _spell_run(self, chunks: list[str], before: str, after: str) -> list[Spelling]:
        first, last = (self._lexicon.context(_CONTEXT_WORDS[kind], kind) for kind in map(_class_of, (before, after)))
        weights, garbled = weigh_spellings(chunks, self._lexicon.candidates, first, last if after else None)
        return choose_spellings(weights, garbled, chunks, self._lexicon.stems)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._words, self._pairs)


def _spelt(word: Word) -> SpeltWord:
    reading = to_hiragana(word.kana)
    if len(reading) <= _LONGEST_WORD and _READING.fullmatch(reading):
        return reading, word.surface
    return _CONTEXT_WORDS[_class_of(word.kana[-1:])]


def _class_of(character: str) -> int:
    if character.isdigit():
        return NUMERAL
    if character.isalpha() or character in ("」", "』", "）", ")", "”", "%", "％"):
        return NOUN
    return COMMA if character in ("、", ",", "，") else EDGE
