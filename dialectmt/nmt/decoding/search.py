"""Beam search over many chunks at once. It knows no model: it only asks for scores.

Live hypotheses form one flat list, so a finished chunk leaves the batch and an easy one costs a single row.
"""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from dialectmt.nmt.encoding.vocabulary import END, PAD, START
from dialectmt.ragged import Floats, Ints

# (owners, parents, tokens) -> log-probabilities [hypotheses, vocabulary]. Each hypothesis belongs to the chunk
# `owner`, continues the row `parent` of the call before (at first, its chunk's) and has just read `token`.
Scorer = Callable[[Ints, Ints, Ints], Floats]
Found = list[tuple[list[int], float]]


def beam_search(scorer: Scorer, limits: Ints, beam: int, margin: float) -> list[Found]:
    """For each chunk, up to `beam` token sequences of at most its limit in length, with their scores, best first.

    Hypotheses more than `margin` behind their chunk's best are dropped.
    """
    count, shortest = len(limits), limits.min()
    found: list[Found] = [[] for _ in range(count)]
    finished = np.full((count, beam), -np.inf, np.float32)  # each chunk's best finished scores, falling
    owners: Ints = np.arange(count)
    scores: Floats = np.zeros(count, np.float32)
    parents, history = owners, np.full((count, 1), START)
    while len(owners):
        totals = scores[:, None] + scorer(owners, parents, history[:, -1])
        totals[:, PAD] = totals[:, START] = -np.inf
        if history.shape[1] > shortest:
            at_limit = history.shape[1] > limits[owners]
            totals[at_limit] = np.where(np.arange(totals.shape[1]) == END, totals[at_limit], -np.inf)

        parents, tokens, ranks = _survivors(totals, owners, finished, margin)
        owners, scores, history = owners[parents], totals[parents, tokens], history[parents]
        ended = tokens == END
        if ended.any():
            results = zip(history[ended, 1:].tolist(), scores[ended].tolist(), strict=True)
            for owner, result in zip(owners[ended].tolist(), results, strict=True):
                found[owner].append(result)
            newly = np.full_like(finished, -np.inf)
            newly[owners[ended], ranks[ended]] = scores[ended]
            finished = -np.sort(-np.hstack([finished, newly]))[:, :beam]
        owners, parents, scores = owners[~ended], parents[~ended], scores[~ended]
        history = np.column_stack([history[~ended], tokens[~ended]])
    return [sorted(results, key=lambda result: -result[1])[:beam] if len(results) > 1 else results for results in found]


def beginning_with(beginnings: Sequence[Sequence[int]], scorer: Scorer) -> Scorer:
    """A scorer for which each chunk's given tokens are certain."""
    steps = itertools.count()

    def forced(owners: Ints, parents: Ints, tokens: Ints) -> Floats:
        scores, step = scorer(owners, parents, tokens), next(steps)
        for row, owner in enumerate(owners.tolist()):
            if step < len(beginnings[owner]):
                scores[row] = -np.inf
                scores[row, beginnings[owner][step]] = 0
        return scores

    return forced


def _survivors(totals: Floats, owners: Ints, finished: Floats, margin: float) -> tuple[Ints, Ints, Ints]:
    """Row, token and rank within its chunk of each continuation that stays in the beam."""
    best = finished[:, 0].copy()
    np.maximum.at(best, owners, totals.max(1))
    # Scores only fall, so what is already behind a full list of finished hypotheses can never enter it.
    floors = np.maximum(best - margin, finished[:, -1])
    beam = finished.shape[1]
    rows, tokens = np.divmod(np.flatnonzero(totals > floors[owners, None]), totals.shape[1])
    order = np.lexsort((-totals[rows, tokens], owners[rows]))
    rows, tokens = rows[order], tokens[order]
    ranks = np.arange(len(rows)) - np.searchsorted(owners[rows], owners[rows])
    kept = ranks < beam
    return rows[kept], tokens[kept], ranks[kept]
