"""The phrase table: runs of source characters, their translations, and the evidence for each."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from dialectmt.baselines.smt.alignment import Link, align, count_links
from dialectmt.baselines.smt.language_model import END, START

LONGEST = 9  # links in a phrase; a chunk's two edges are links too
MOST_TRANSLATIONS = 10
DISCOUNT = 0.5
_FLOOR = 1e-4


class Features(NamedTuple):
    direct: float  # log p(target | source)
    inverse: float
    lexical_direct: float  # the same, character by character
    lexical_inverse: float
    rarity: float
    phrases: float
    characters: float


_COPYING = Features._make([math.log(_FLOOR)] * 4 + [1, 1, 1])


class PhraseTable:
    def __init__(self, counts: Mapping[str, Mapping[str, int]], links: Iterable[tuple[str, str, int]]) -> None:
        self._counts = counts
        self._target_counts: dict[str, int] = defaultdict(int)
        for known in counts.values():
            for target, count in known.items():
                self._target_counts[target] += count
        linked = {(source, target): count for source, target, count in links}
        self._direct = _conditional(linked)
        self._inverse = _conditional({(target, source): count for (source, target), count in linked.items()})
        self.translations = lru_cache(maxsize=2**16)(self._translations)

    @staticmethod
    def count(pairs: Mapping[tuple[str, str], int]) -> dict[str, Any]:
        """From counts of chunks with their translations, the arguments of `PhraseTable`, which are its stored form."""
        paths = {pair: [(START, START), *path, (END, END)] for pair, path in align(pairs).items()}
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for pair, path in paths.items():
            for source, target in _phrases(path):
                known = counts[source]
                known[target] = known.get(target, 0) + pairs[pair]
        return {
            "counts": dict(counts),
            "links": [(*link, count) for link, count in count_links(paths.values()).items()],
        }

    def _translations(self, source: str) -> list[tuple[str, Features]]:
        known = self._counts.get(source)
        if known is None:  # a character without a translation is copied
            return [(source, _COPYING)] if len(source) == 1 else []
        total, found = sum(known.values()), []
        for target, count in Counter(known).most_common(MOST_TRANSLATIONS):
            direct, inverse = (math.log((count - DISCOUNT) / whole) for whole in (total, self._target_counts[target]))
            lexical = _lexical(source, target, self._direct), _lexical(target, source, self._inverse)
            found.append((target, Features(direct, inverse, *lexical, 1 / count, 1, len(target))))
        return found


def _phrases(path: list[Link]) -> Iterator[tuple[str, str]]:
    """Every run of links that has characters on both sides. So an unlinked one may join either neighbour."""
    sources, targets = zip(*path, strict=True)
    for start in range(len(path)):
        run = slice(start, start + LONGEST)
        yield from filter(all, zip(accumulate(sources[run]), accumulate(targets[run]), strict=True))


def _conditional(links: Mapping[Link, int]) -> dict[str, dict[str, float]]:
    """p(second | first), by second and then by first."""
    totals: Counter[str] = Counter()
    for (first, _), count in links.items():
        totals[first] += count
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for (first, second), count in links.items():
        table[second][first] = count / totals[first]
    return table


def _lexical(given: str, text: str, table: Mapping[str, Mapping[str, float]]) -> float:
    """Each character of the text is explained by the likeliest of those given."""
    return sum(math.log(max([table[one].get(other, _FLOOR) for other in given])) for one in text)
