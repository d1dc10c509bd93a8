"""How the target language uses its words: how often, after which, and how they are spelt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from dialectmt.baselines.smt.language_model import LanguageModel
from dialectmt.hashing import HashTable
from dialectmt.nmt.lookup.fingerprints import Fingerprints, mixed
from dialectmt.ragged import Arrays, Floats, Table, inside, under

EDGE = "\n"  # stands before and after a sentence
MOST_PAIRS = 100_000  # the commonest teach the model of running text
AHEAD = 5  # characters of the next word that it scores


def count_usage(sentences: Iterable[Sequence[str | None]]) -> Arrays:
    pairs: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        pairs.update(pairwise([EDGE, *(word or "" for word in sentence), EDGE]))
    firsts, seconds = zip(*(pair for pair, _ in pairs.most_common()), strict=True)
    counts = [count for _, count in pairs.most_common()]
    first, second = Fingerprints.of(firsts), Fingerprints.of(seconds)
    # A word's ending stands for its grammatical class.
    kinds = [second.whole, second.ending, mixed(first.whole, second.whole)]
    kinds += [mixed(first.whole, second.ending), mixed(first.ending, second.whole)]
    table = Table(np.concatenate(kinds), np.tile(counts, len(kinds)))
    words = list(dict.fromkeys(seconds))
    return (
        {"keys": table.keys, "counts": table.counts.astype(np.float32), "total": np.array([sum(counts)])}
        | under("running", LanguageModel.learn(firsts[:MOST_PAIRS], seconds[:MOST_PAIRS]).arrays)
        | under("spelling", LanguageModel.learn([EDGE] * len(words), [word + EDGE for word in words]).arrays)
    )


class Usage:
    def __init__(self, arrays: Arrays) -> None:
        self._count, self._total = HashTable(arrays["keys"], arrays["counts"]).get, arrays["total"].item()
        self._running, self._spelling = (LanguageModel(**inside(name, arrays)) for name in ("running", "spelling"))

    def features(self, before: Sequence[str], words: Sequence[str], after: Sequence[str]) -> list[Floats]:
        prints = Fingerprints.of([*before, *words, *after])
        (left, word, right), (_, ending, _) = prints.whole.reshape(3, -1), prints.ending.reshape(3, -1)
        firsts, seconds = np.stack([left, word, left, ending]), np.stack([word, right, ending, right])
        expected = (counts := self._count(firsts)) * self._count(seconds) / self._total
        # The log of how much more often than by chance the two are adjacent.
        affinities = np.log1p(self._count(mixed(firsts, seconds))) - np.log1p(expected)

        unknown = np.flatnonzero(counts[1] == 0)
        spelling, length = np.zeros((2, len(words)))
        new = [words[index] + EDGE for index in unknown.tolist()]
        spelling[unknown], length[unknown] = (
            self._spelling.log_probabilities([EDGE] * len(new), new),
            list(map(len, new)),
        )
        running = self._running.log_probabilities(
            before, [word + rest[:AHEAD] for word, rest in zip(words, after, strict=True)]
        )
        return [np.sign(counts[1]), np.log1p(counts[1]), spelling, length, running, *affinities]
