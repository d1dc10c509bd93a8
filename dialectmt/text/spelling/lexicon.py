"""The words that a speller chooses from: those of a corpus, mixed with the dictionary's."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from dialectmt.text import dictionary
from dialectmt.text.dictionary import NOUN, UNKNOWN, UNKNOWN_KANA_PROBABILITY, Entry
from dialectmt.text.spelling.lattice import Candidate
from dialectmt.text.spelling.stems import split_stem

SpeltWord = tuple[str, str]  # hiragana, surface

_DICTIONARY_WEIGHT = 10_000  # the dictionary counts as much as a corpus of so many words
_WORD_DISCOUNT = 0.5
_PAIR_DISCOUNT = 0.8
_PAIR_PRIOR = 2
_MOST_HOMOPHONES = 12
_RAREST_HOMOPHONE = 0.002


class Lexicon:
    def __init__(self, words: list[SpeltWord], pairs: Mapping[tuple[int, int], int]) -> None:
        """`pairs` counts how often one of `words` follows another."""
        self._numbers = {word: number for number, word in enumerate(words)}
        self.stems = {split_stem(*word)[0] for word in words}
        self._surfaces: dict[str, list[str]] = defaultdict(list)
        for reading, surface in words:
            self._surfaces[reading].append(surface)
        self._prefixes = {reading[:end] for reading in self._surfaces for end in range(1, len(reading) + 1)}
        self._followers: dict[int, dict[int, int]] = defaultdict(dict)
        self._counts: Counter[int] = Counter()
        for (first, second), count in pairs.items():
            self._followers[first][second] = count
            self._counts[second] += count
        self._total = self._counts.total() + _DICTIONARY_WEIGHT
        self._dictionary_share = (_DICTIONARY_WEIGHT + _WORD_DISCOUNT * len(self._counts)) / self._total
        self.candidates = lru_cache(200_000)(self._candidates)
        self.context = lru_cache(None)(self._context)

    def _context(self, word: SpeltWord, word_class: int) -> Candidate:
        """What stands next to a run of kana: punctuation, a number or a foreign word."""
        return self._candidate(word, word_class, 0.05, 1.0)

    def _candidates(self, reading: str) -> list[Candidate] | None:
        listed = dictionary.look_up(reading)
        if listed is None and reading not in self._prefixes and len(reading) > 1:
            return None
        entries = listed or []
        totals: dict[str, float] = defaultdict(float)
        for entry in entries:
            totals[entry.surface] += entry.probability
        found = [
            self._candidate((reading, surface), word_class, probability, probability / totals[surface])
            for surface, word_class, probability in entries
        ]
        found += [
            self._candidate((reading, surface), _guess_class(surface, entries), 0.0, 1.0)
            for surface in self._surfaces.get(reading, ())
            if surface not in totals
        ]
        found.sort(key=lambda candidate: -candidate.probability)
        found = [one for one in found[:_MOST_HOMOPHONES] if one.probability >= found[0].probability * _RAREST_HOMOPHONE]
        if len(reading) == 1:
            found.append(Candidate(-1, UNKNOWN, UNKNOWN_KANA_PROBABILITY, 1, {}, 1, dictionary.affinities()[UNKNOWN]))
        return found

    def _candidate(self, word: SpeltWord, word_class: int, probability: float, class_share: float) -> Candidate:
        number = self._numbers.get(word, -1)
        probability *= self._dictionary_share
        probability += max(self._counts[number] - _WORD_DISCOUNT, 0) / self._total * class_share
        counts = self._followers.get(number, {})
        total = sum(counts.values()) + _PAIR_PRIOR
        followers = {follower: (count - _PAIR_DISCOUNT) / total for follower, count in counts.items()}
        backoff = (_PAIR_DISCOUNT * len(counts) + _PAIR_PRIOR) / total
        affinity = dictionary.affinities()[word_class]
        return Candidate(number, word_class, probability, class_share, followers, backoff, affinity, *split_stem(*word))


def _guess_class(surface: str, homophones: list[Entry]) -> int:
    """A word that only the corpus has inflects like a homophone with the same ending, or else is a noun."""
    return next((entry.word_class for entry in homophones if entry.surface[-1] == surface[-1]), NOUN)
