"""Aligns the characters of chunk pairs in order, by an edit distance whose costs are learned from them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from rapidfuzz.distance import Levenshtein

Link = tuple[str, str]  # a source and a target character; one of them may be empty
ROUNDS = 2
_UNSEEN = 0.1  # the count of a link that never occurred


def align(pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], list[Link]]:
    """Viterbi training that starts from plain edit distance. A pair counts once, so that rare words teach as much."""
    paths = {pair: _plain_path(*pair) for pair in pairs}
    for _ in range(ROUNDS):
        counts = count_links(paths.values())
        total = counts.total()
        costs: dict[str, dict[str, float]] = defaultdict(dict)
        for (source, target), count in counts.items():
            costs[source][target] = math.log(total / count)
        worst = math.log(max(total, 1) / _UNSEEN)
        paths |= {pair: _cheapest_path(*pair, costs, worst) for pair in paths if pair[0] != pair[1]}
    return paths


def count_links(paths: Iterable[list[Link]]) -> Counter[Link]:
    return Counter(link for path in paths for link in path)


def _plain_path(source: str, target: str) -> list[Link]:
    path: list[Link] = []
    for block in Levenshtein.opcodes(source, target):
        own, other = source[block.src_start : block.src_end], target[block.dest_start : block.dest_end]
        path += zip(own or [""] * len(other), other or [""] * len(own), strict=True)
    return path


def _cheapest_path(source: str, target: str, costs: Mapping[str, Mapping[str, float]], worst: float) -> list[Link]:
    insertions = [costs[""].get(character, worst) for character in target]
    table = [[sum(insertions[:end]) for end in range(len(target) + 1)]]
    for character in source:
        cost, above = costs[character].get, table[-1]
        deletion = cost("", worst)
        row = [best := above[0] + deletion]
        for other, insertion, diagonal, upper in zip(target, insertions, above, above[1:], strict=False):
            row.append(best := min(diagonal + cost(other, worst), upper + deletion, best + insertion))
        table.append(row)

    path, i, j = [], len(source), len(target)
    while i or j:
        own, other = source[i - 1 : i], target[j - 1 : j]
        # Gaps are preferred, which puts them after a doubled letter and not before it, in every word alike.
        if i and table[i][j] == table[i - 1][j] + costs[own].get("", worst):
            other = ""
        elif not i or (j and table[i][j] == table[i][j - 1] + insertions[j - 1]):
            own = ""
        path.append((own, other))
        i, j = i - len(own), j - len(other)
    return path[::-1]
