"""The words that a speller chooses from: those of a corpus, mixed with the dictionary's."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from operator import itemgetter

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
        self._counts: dict[int, int] = defaultdict(int)
        for (first, second), count in pairs.items():
            self._followers[first][second] = count
            self._counts[second] += count
        self._total = sum(self._counts.values()) + _DICTIONARY_WEIGHT
        self._dictionary_share = (_DICTIONARY_WEIGHT + _WORD_DISCOUNT * len(self._counts)) / self._total
        self.candidates = lru_cache(200_000)(self._candidates)
        self.context, self._following = cache(self._context), cache(self._share_out)

    def _context(self, word: SpeltWord, word_class: int) -> Candidate:
        """What stands next to a run of kana: punctuation, a number or a foreign word."""
        return self._candidate(word, word_class, self._probability(word, 0.05, 1.0), 1.0)

    def _candidates(self, reading: str) -> list[Candidate] | None:
        listed = dictionary.look_up(reading)
        if listed is None and reading not in self._prefixes and len(reading) > 1:
            return None
        entries = listed or []
        totals: dict[str, float] = defaultdict(float)
        for surface, _, probability in entries:
            totals[surface] += probability
        words = [(surface, kind, probability, probability / totals[surface]) for surface, kind, probability in entries]
        if surfaces := self._surfaces.get(reading):
            words += [
                (surface, _guess_class(surface, entries), 0.0, 1.0) for surface in surfaces if surface not in totals
            ]
        ranked = [
            (self._probability((reading, surface), probability, share), surface, kind, share)
            for surface, kind, probability, share in words
        ]
        ranked.sort(key=itemgetter(0), reverse=True)
        found = [
            self._candidate((reading, surface), kind, probability, share)
            for probability, surface, kind, share in ranked[:_MOST_HOMOPHONES]
            if probability >= ranked[0][0] * _RAREST_HOMOPHONE
        ]
        if len(reading) == 1:
            found.append(Candidate(-1, UNKNOWN, UNKNOWN_KANA_PROBABILITY, 1, {}, 1, dictionary.affinities()[UNKNOWN]))
        return found

    def _probability(self, word: SpeltWord, listed: float, class_share: float) -> float:
        count = self._counts.get(self._numbers.get(word, -1))
        return listed * self._dictionary_share + ((count - _WORD_DISCOUNT) / self._total * class_share if count else 0)

    def _candidate(self, word: SpeltWord, word_class: int, probability: float, class_share: float) -> Candidate:
        number, affinity = self._numbers.get(word, -1), dictionary.affinities()[word_class]
        followers, backoff = self._following(number)
        return Candidate(number, word_class, probability, class_share, followers, backoff, affinity, *split_stem(*word))

    def _share_out(self, number: int) -> tuple[dict[int, float], float]:
        """The probability of each word that has followed this one, and what is left for the others."""
        counts = self._followers.get(number, {})
        total = sum(counts.values()) + _PAIR_PRIOR
        followers = {follower: (count - _PAIR_DISCOUNT) / total for follower, count in counts.items()}
        return followers, (_PAIR_DISCOUNT * len(counts) + _PAIR_PRIOR) / total


def _guess_class(surface: str, homophones: list[Entry]) -> int:
    """A word that only the corpus has inflects like a homophone with the same ending, or else is a noun."""
    return next((entry.word_class for entry in homophones if entry.surface[-1] == surface[-1]), NOUN)
