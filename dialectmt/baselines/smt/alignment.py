"""Aligns the characters of chunk pairs in order, by an edit distance whose costs are learned from them."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from dialectmt.hashing import HashTable, Keys
from dialectmt.ragged import Ints, Ragged, code_points, lengths_of, ranges, starts_of

NOTHING = 0x110000  # past Unicode: what an unlinked character is linked with
ROUNDS = 2
_UNSEEN = 0.1  # the count of a link that never occurred
_SCALE = 1000  # costs are whole numbers, so that equal paths tie exactly
_CELLS = 500_000  # of the tables that are filled together


def align(pairs: Sequence[tuple[str, str]]) -> tuple[Ints, Ints]:
    """[link, side]: the code points of the links of all pairs, and how many each has.

    Viterbi training that starts from plain edit distance. A pair counts once, so that rare words teach as much.
    """
    sides = [[pair[side] for pair in pairs] for side in (0, 1)]
    sources, targets = (Ragged.of(code_points("".join(side)).astype(np.int64), lengths_of(side)) for side in sides)
    links, sizes = _plain_paths(pairs, sources, targets)
    order = np.lexsort((targets.lengths, sources.lengths))
    cells = np.cumsum((sources.lengths[order] + 1) * (targets.lengths[order] + 1))
    blocks = np.split(order, np.flatnonzero(np.diff(cells // _CELLS) | np.diff(sources.lengths[order])) + 1)
    for _ in range(ROUNDS if len(links) else 0):
        keys, counts = np.unique(link_keys(*links.T), return_counts=True)
        merits = HashTable(keys, np.rint(_SCALE * np.log(counts / _UNSEEN)).astype(np.int64))
        worst = round(_SCALE * np.log(len(links) / _UNSEEN))
        paths = [_cheapest_paths(sources, targets, rows, merits, worst) for rows in blocks]
        links, sizes = map(np.concatenate, zip(*paths, strict=True))
        places = np.argsort(order)
        links, sizes = links[ranges(starts_of(sizes)[places], sizes[places])], sizes[places]
    return links, sizes


def link_keys(firsts: Ints | int, seconds: Ints | int) -> Keys:
    return np.asarray(firsts << 32 | seconds).view(np.uint64)


def _plain_paths(pairs: Sequence[tuple[str, str]], sources: Ragged, targets: Ragged) -> tuple[Ints, Ints]:
    gaps: dict[str, list[int]] = {"insert": [], "delete": []}
    sizes = sources.lengths.copy()
    for number, (pair, *starts) in enumerate(zip(pairs, sources.starts.tolist(), targets.starts.tolist(), strict=True)):
        for edit in Levenshtein.editops(*pair):
            if edit.tag == "insert":
                gaps[edit.tag].append(starts[0] + edit.src_pos)
                sizes[number] += 1
            elif edit.tag == "delete":
                gaps[edit.tag].append(starts[1] + edit.dest_pos)
    filled = np.insert(sources.values, gaps["insert"], NOTHING), np.insert(targets.values, gaps["delete"], NOTHING)
    return np.column_stack(filled), sizes


def _cheapest_paths(sources: Ragged, targets: Ragged, rows: Ints, merits: HashTable, worst: int) -> tuple[Ints, Ints]:
    """A link costs `worst` less its merit."""
    # A first column stands for the empty beginning, so places count characters.
    source, target = (
        np.pad(side.padded(rows, side.lengths[rows].max()), ((0, 0), (1, 0))) for side in (sources, targets)
    )
    deletions = worst - merits.get(link_keys(source, NOTHING))
    insertions = worst - merits.get(link_keys(NOTHING, target))
    inserted = np.cumsum(insertions, axis=1)
    table = np.empty((source.shape[1], *target.shape), np.int64)
    table[0] = inserted
    for place in range(1, len(table)):
        row = table[place - 1] + deletions[:, place, None]
        swaps = worst - merits.get(link_keys(source[:, place, None], target[:, 1:]))
        np.minimum(row[:, 1:], table[place - 1, :, :-1] + swaps, out=row[:, 1:])
        table[place] = np.minimum.accumulate(row - inserted, axis=1) + inserted

    each, i, j = np.arange(len(rows)), sources.lengths[rows], targets.lengths[rows]
    steps = np.full((len(rows), (i + j).max(), 2), NOTHING)
    for step in reversed(range(steps.shape[1])):
        # Gaps are preferred, which puts them after a doubled letter and not before it, in every word alike.
        here = table[i, each, j]
        deletes = (i > 0) & (here == table[i - 1, each, j] + deletions[each, i])
        inserts = ~deletes & (j > 0) & (here == table[i, each, j - 1] + insertions[each, j])
        own, other = (i > 0) & ~inserts, (j > 0) & ~deletes
        steps[own, step, 0], steps[other, step, 1] = source[each, i][own], target[each, j][other]
        i, j = i - own, j - other
    taken = (steps != NOTHING).any(axis=2)
    return steps[taken], taken.sum(axis=1)
