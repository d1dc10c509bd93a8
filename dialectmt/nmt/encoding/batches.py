"""Windows as padded tensors.

For training, sizes are rounded up to a few values: oneDNN compiles a kernel for each shape, at the cost of many uses.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from dialectmt.nmt.encoding.vocabulary import END, PAD, START
from dialectmt.nmt.encoding.windows import Windows
from dialectmt.ragged import Ints, ranges, starts_of

Tensor = Any  # of NumPy or PyTorch
GROUP_COST = 100  # what one more decoder call costs, in padded tokens


class Text(NamedTuple):
    """The encoder's input."""

    tokens: Tensor  # [time, windows]
    marks: Tensor  # [time, windows]
    lengths: Tensor  # [windows]
    labels: Tensor  # [windows, labels shown]
    host_lengths: Ints  # to be read without waiting for the device


class Chunks(NamedTuple):
    """Where chunks lie in a `Text`. A place is `time * windows + window`."""

    windows: Tensor  # [chunks]
    lengths: Tensor  # [chunks]
    places: Tensor  # [chunks, slots]: the labels, the chunk's tokens, its separator, padding
    copies: Tensor  # [chunks, slots]: the token that copying each slot gives; PAD for labels
    padding: Tensor  # [chunks, slots]
    hints: Tensor = None  # see `Hints`
    hint_features: Tensor = None


class Group(NamedTuple):
    """Chunks that are decoded together against their targets. Further rows are padding."""

    numbers: Ints  # of the chunks in `Windows`
    chunks: Chunks
    previous: Tensor  # [chunks, steps]: what the decoder reads
    expected: Tensor  # [chunks, steps]: what it should write


class Batch:
    def __init__(self, data: Windows, windows: Ints, tensor: Callable[[Any], Tensor], is_rounded: bool = False) -> None:
        self.data, self.tensor = data, tensor
        self.chunks = data.chunks_of(windows)
        count, before, text_lengths = len(windows), data.labels_before[windows], data.text_lengths[windows]
        self._columns = np.repeat(np.arange(count), data.chunk_counts[windows])
        self._lengths = data.source.lengths[self.chunks]
        self._starts = starts_of(data.widths[self.chunks]) + (before - starts_of(text_lengths))[self._columns]

        longest = data.lengths[windows].max()
        tokens = np.zeros((rounded_length(longest) if is_rounded else longest, count), np.int64)
        times = ranges(self._starts, self._lengths)
        tokens[times, np.repeat(self._columns, self._lengths)] = data.source.joined(self.chunks)
        tokens, marks = np.divmod(tokens, 2)
        if data.in_context:
            tokens[self._starts + self._lengths, self._columns] = data.separators[self.chunks]
        labels = data.labels[windows][:, data.label_roles]
        ranks = np.arange(len(data.label_roles))
        self._label_times = ranks + (ranks >= before[:, None]) * text_lengths[:, None]
        tokens[self._label_times, np.arange(count)[:, None]] = data.first_label + labels
        self._tokens = tokens
        lengths = data.lengths[windows]
        self.text = Text(self.tensor(tokens), self.tensor(marks), self.tensor(lengths), self.tensor(labels), lengths)

    def select(self, rows: Ints) -> Chunks:
        """The chunks at these rows of `self.chunks`."""
        columns, lengths = self._columns[rows], self._lengths[rows]
        steps = np.arange(lengths.max() + self.data.in_context)
        inside = steps < (lengths + self.data.in_context)[:, None]
        times = self._starts[rows, None] + steps * inside
        copies = np.where(steps < lengths[:, None], self._tokens[times, columns[:, None]], END)
        label_times = self._label_times[columns]
        no_copy = np.full_like(label_times, PAD)
        places = np.hstack([label_times, times]) * self._tokens.shape[1] + columns[:, None]
        arrays = columns, lengths, places, np.hstack([no_copy, copies]), np.hstack([no_copy.astype(bool), ~inside])
        hints = self.data.hints.of(self.chunks[rows]) if self.data.hints else ()
        return Chunks(*map(self.tensor, (*arrays, *hints)))

    def target_groups(self, group_cost: float = GROUP_COST) -> list[Group]:
        """The chunks that have targets, grouped by length so that little is padding."""
        rows = np.flatnonzero(self.data.has_target[self.chunks])
        steps = _rounded(self.data.target.lengths[self.chunks[rows]] + 1, 2).clip(min=4)
        order = np.argsort(steps, kind="stable")
        groups = _split_by_length(rows[order], steps[order], group_cost) if len(rows) else []
        return [self._group(*group) for group in groups]

    def _group(self, rows: Ints, steps: int) -> Group:
        filled = np.resize(rows, _round_rows(len(rows)))
        chunks = self.chunks[filled]
        expected = self.data.target.padded(chunks, steps)
        previous = np.roll(expected, 1, axis=1)
        previous[:, 0] = START
        expected[np.arange(len(filled)), self.data.target.lengths[chunks]] = END
        expected[len(rows) :] = PAD
        return Group(self.chunks[rows], self.select(filled), self.tensor(previous), self.tensor(expected))


def group_by_length(lengths: Ints, budget: int) -> list[Ints]:
    """Indices in batches of one rounded length and about `budget` tokens. Within a length, their order stays."""
    rounded = rounded_length(lengths)
    batches: list[Ints] = []
    for length in np.unique(rounded):
        members = np.flatnonzero(rounded == length)
        batches += np.array_split(members, min(len(members), max(1, round(len(members) * length / budget))))
    return batches


def cut_by_length(lengths: Ints, budget: int) -> list[Ints]:
    """Indices from the shortest to the longest, in batches of at most about `budget` tokens."""
    order = np.argsort(lengths, kind="stable")
    ends = np.cumsum(lengths[order]) - 1
    size = ends[-1] // (ends[-1] // budget + 1) + 1
    return np.split(order, np.flatnonzero(np.diff(ends // size)) + 1)


def rounded_length(lengths: Ints) -> Ints:
    return _rounded(lengths, 3)


def _rounded(sizes: Ints, bits: int) -> Ints:
    """Up to the next number that has only so many significant bits."""
    unit = 2 ** np.maximum(np.frexp(sizes)[1] - bits, 0)
    return -(-sizes // unit) * unit


def _round_rows(count: int) -> int:
    return -(-count // 4) * 4 if count <= 32 else int(_rounded(np.array(count), 4))


def _split_by_length(rows: Ints, steps: Ints, cost: float) -> list[tuple[Ints, int]]:
    savings = np.arange(1, len(rows) + 1) * (steps[-1] - steps)
    cut = int(savings.argmax()) + 1
    if savings[cut - 1] < cost:
        return [(rows, steps[-1])]
    return _split_by_length(rows[:cut], steps[:cut], cost) + _split_by_length(rows[cut:], steps[cut:], cost)
