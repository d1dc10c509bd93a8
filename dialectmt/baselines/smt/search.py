"""Beam search from left to right, over many chunks at once. Without reordering, a stack is a place in a chunk.

As in cube pruning, hypotheses are ranked by an estimate first, and the character model reads only the best.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dialectmt.baselines.smt.language_model import ORDER, LanguageModel
from dialectmt.baselines.smt.phrases import LONGEST
from dialectmt.ragged import Floats, Ints, Ragged, starts_of

LANGUAGE_WEIGHT = 0.5  # fixed, since only the ratios of weights matter; it also gives the margins their meaning
READ, BEAM = 32, 16  # hypotheses in a stack that the character model reads, and that are continued
MARGIN, ESTIMATE_MARGIN = 5.5, 6.0
_CONTEXT = ORDER - 1
_POWERS = np.array([pow(0xD6E8FEB86659FD93, power + 1, 2**64) for power in range(LONGEST)], np.uint64)
_CHUNK_BITS = 20
_TAIL = np.arange(_CONTEXT)


class Options(NamedTuple):
    """The phrases that can translate stretches of the chunks, in order of their ends and then of their chunks."""

    chunks: Ints
    ends: Ints
    widths: Ints  # of the stretches
    targets: Ints  # [option, LONGEST]: code points, filled up with zeros
    lengths: Ints
    gains: Floats
    outlooks: Floats  # gains with an estimate of the character model's score


def search(options: Options, sizes: Ints, model: LanguageModel) -> tuple[Ints, Floats, Floats, Ragged]:
    """How many translations each chunk has; and of each its score, its log-probability and its options."""
    firsts = starts_of(sizes + 1)
    stacks = _Stacks(options, firsts, firsts[-1] + sizes[-1] + 1, model)
    for start, end in pairwise(np.searchsorted(options.ends, np.arange(sizes.max() + 1), "right").tolist()):
        stacks.fill(*stacks.promising(slice(start, end)))
    scores = stacks.scores[firsts + sizes]
    chunks, ranks = np.nonzero(scores >= scores[:, :1] - MARGIN)
    finished, scores = (firsts + sizes)[chunks] * READ + ranks, scores[chunks, ranks]
    language = (scores - stacks.gains[finished]) / LANGUAGE_WEIGHT
    return np.bincount(chunks), scores, language, stacks.paths(finished)


class _Stacks:
    """A hypothesis is known by its number: READ times its stack's, plus its rank."""

    def __init__(self, options: Options, firsts: Ints, count: int, model: LanguageModel) -> None:
        self._options, self._model = options, model
        self._stacks = firsts[options.chunks] + options.ends
        self._origins = self._stacks - options.widths
        self._target_keys = options.targets.astype(np.uint64) @ _POWERS
        self.scores, self._best = np.full((count, READ), -np.inf), np.full(count, -np.inf)
        self.scores[firsts, 0] = 0
        self.gains, self._backoffs = np.zeros((2, count * READ))
        # A text's key is a polynomial of its characters. The shift is the power at which the next one comes in.
        self._keys, self._shifts = np.zeros(count * READ, np.uint64), np.ones(count * READ, np.uint64)
        self._tails = np.zeros((count * READ, _CONTEXT), np.int32)
        self._parents, self._last_options = np.full((2, count * READ), -1)

    def promising(self, arriving: slice) -> tuple[Ints, Ints, Ints]:
        """The hypotheses to continue, the option for each, and the key of the text that this makes."""
        options, stacks, origins = self._options, self._stacks[arriving], self._origins[arriving]
        estimates = self.scores.take(origins, axis=0)[:, :BEAM] + options.outlooks[arriving, None]
        np.maximum.at(self._best, stacks, estimates[:, 0])
        chosen, ranks = np.nonzero(estimates >= self._best[stacks, None] - ESTIMATE_MARGIN)
        estimates, parents, chosen = estimates[chosen, ranks], origins[chosen] * READ + ranks, chosen + arriving.start
        keys = self._keys[parents] + self._shifts[parents] * self._target_keys[chosen]
        chunks = options.chunks[chosen]
        winners, estimates = _recombined(chunks, keys, self.gains[parents] + options.gains[chosen], estimates)
        order, places = _ranked(chunks[winners], estimates)
        winners = winners[order[places < READ]]
        return parents[winners], chosen[winners], keys[winners]

    def fill(self, parents: Ints, chosen: Ints, keys: Ints) -> None:
        """Has the character model score what `promising` gave, and puts it into the stacks in order."""
        options, lengths = self._options, self._options.lengths[chosen]
        lines = np.concatenate([self._tails.take(parents, axis=0), options.targets.take(chosen, axis=0)], axis=1)
        starts, ends = np.arange(0, lines.size, lines.shape[1]), lengths.cumsum()
        places = np.repeat(starts + _CONTEXT + lengths - ends, lengths) + np.arange(ends[-1])
        gains, backoffs = self._model.read(lines, places)
        pending = backoffs[ends - 1]
        language = np.add.reduceat(gains + backoffs, ends - lengths) + self._backoffs[parents] - pending
        scores = self.scores.take(parents) + options.gains[chosen] + LANGUAGE_WEIGHT * language

        stacks = self._stacks[chosen]
        order, ranks = _ranked(stacks, scores)
        numbers = np.empty_like(order)
        numbers[order] = stacks * READ + ranks
        self.scores.put(numbers, scores)
        self.gains[numbers], self._backoffs[numbers] = self.gains[parents] + options.gains[chosen], pending
        self._keys[numbers], self._shifts[numbers] = keys, self._shifts[parents] * _POWERS[lengths - 1]
        self._tails[numbers] = lines.take((starts + lengths)[:, None] + _TAIL)
        self._parents[numbers], self._last_options[numbers] = parents, chosen

    def paths(self, numbers: Ints) -> Ragged:
        """The options that each of these hypotheses is made of."""
        steps = []
        while (options := self._last_options[numbers]).max() >= 0:
            steps.append(options)
            numbers = np.where(options < 0, numbers, self._parents[numbers])
        table = np.column_stack(steps[::-1])
        return Ragged.of(table[table >= 0], (table >= 0).sum(axis=1))


def _recombined(chunks: Ints, keys: Ints, gains: Floats, estimates: Floats) -> tuple[Ints, Floats]:
    """Hypotheses with the same text have the same future. So of each text: the best one, and the best estimate."""
    texts = chunks << 63 - _CHUNK_BITS | (keys >> np.uint64(_CHUNK_BITS + 1)).view(np.int64)
    order = texts.argsort()
    texts, gains = texts[order], gains[order]
    is_new = np.ones(len(order), bool)
    is_new[1:] = texts[1:] != texts[:-1]
    starts = is_new.nonzero()[0]
    best = (gains == np.maximum.reduceat(gains, starts)[is_new.cumsum() - 1]).nonzero()[0]
    return order[best[best.searchsorted(starts)]], np.maximum.reduceat(estimates[order], starts)


def _ranked(groups: Ints, scores: Floats) -> tuple[Ints, Ints]:
    """The order that puts the best of each group first, and the ranks in that order. `groups` is sorted."""
    # Sorting whole numbers once is much faster than `lexsort`.
    order = ((groups << 36) - (scores * 2**12).astype(np.int64)).argsort(kind="stable")
    return order, np.arange(len(groups)) - groups.searchsorted(groups)
