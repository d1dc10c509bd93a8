"""Learns where a dialect's transcribers put spaces, to split text that was typed without them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, count, pairwise, repeat
from typing import Any, Self

import numpy as np

from dialectmt.text.splitting.features import (
    CHUNK_FEATURE_COUNT,
    LONGEST_CHUNK,
    WINDOWS,
    KnownChunks,
    chunk_features,
    contexts,
    count_chunks,
    possible_cuts,
)
from dialectmt.text.splitting.training import Examples, fit

_SCALE = 100  # weights are kept as whole hundredths
_LEAST_WEIGHT = 0.1
_LONGEST_EXAMPLE = 24  # chunks; the odds of a longer sentence could overflow
_NOTHING = KnownChunks({})


class BoundaryModel:
    """Scores every way to cut a line by the characters round each cut and by how familiar each chunk is."""

    def __init__(self, chunks: dict[str, int], cut_weights: list[dict[str, int]], chunk_weights: list[int]) -> None:
        if (len(cut_weights), len(chunk_weights)) != (len(WINDOWS), CHUNK_FEATURE_COUNT):
            raise ValueError("the boundary model has the wrong number of weights")
        self._chunks, self._cut_weights, self._chunk_weights = chunks, cut_weights, np.array(chunk_weights)
        self._geminate_starts = _has_geminate_starts(chunks)

    @classmethod
    def learn(cls, sentences: Iterable[list[str]]) -> Self:
        examples = list(dict.fromkeys(_pieces(sentences)))
        known = count_chunks(chunk for chunks in examples for chunk in chunks)
        geminate_starts = _has_geminate_starts(known.counts)
        numbering = count(CHUNK_FEATURE_COUNT)
        numbers: list[dict[str, int]] = [defaultdict(numbering.__next__) for _ in WINDOWS]
        cut_features: list[list[int]] = [[] for _ in WINDOWS]
        descriptions, chunk_lengths, sentence_lengths = [], [], []
        for chunks in examples:
            text = "".join(chunks)
            cuts = possible_cuts(text, geminate_starts)
            spaces = {0, *accumulate(map(len, chunks))}
            true = [unit for unit, cut in enumerate(cuts) if cut in spaces]
            lengths = {start: end - start for start, end in pairwise(true)}
            if max(lengths.values()) > LONGEST_CHUNK:
                continue
            chunk_lengths += [lengths.get(unit, 0) for unit in range(len(cuts) - 1)]
            sentence_lengths.append(len(cuts) - 1)
            descriptions += known.describe(text, cuts, count_chunks(chunks))
            for features, table, seen in zip(cut_features, numbers, contexts(text, cuts), strict=True):
                features += map(table.__getitem__, seen)
        if not sentence_lengths:
            return cls({}, [{} for _ in WINDOWS], [0] * CHUNK_FEATURE_COUNT)
        arrays = cut_features, chunk_features(descriptions, sentence_lengths), chunk_lengths, sentence_lengths
        fitted = fit(Examples(*(np.asarray(values, np.int32) for values in arrays)), next(numbering))
        weights = np.rint(fitted * _SCALE).astype(int).tolist()
        least = _LEAST_WEIGHT * _SCALE
        cut_weights = [{key: weights[n] for key, n in table.items() if abs(weights[n]) >= least} for table in numbers]
        return cls(dict(known.counts), cut_weights, weights[:CHUNK_FEATURE_COUNT])

    def to_json(self) -> dict[str, Any]:
        return {"chunks": self._chunks, "cut_weights": self._cut_weights, "chunk_weights": self._chunk_weights.tolist()}

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> Self:
        return cls(value["chunks"], value["cut_weights"], value["chunk_weights"])

    def split(self, unspaced: str) -> list[str]:
        """The chunks of a line. A space that it has after all is a boundary, and is dropped."""
        return [chunk for text in unspaced.split() for chunk in self._split(text)]

    def _split(self, text: str) -> list[str]:
        cuts = possible_cuts(text, self._geminate_starts)
        descriptions = self._known.describe(text, cuts, _NOTHING)
        chunk_scores = self._chunk_weights[chunk_features(descriptions, [len(cuts) - 1])].sum(0).tolist()
        seen = zip(self._cut_weights, contexts(text, cuts), strict=True)
        cut_scores = [0, *map(sum, zip(*(map(table.get, keys, repeat(0)) for table, keys in seen), strict=True))]

        best, previous = [0.0] + [-math.inf] * (len(cuts) + LONGEST_CHUNK), [0] * (len(cuts) + LONGEST_CHUNK)
        for start, scores in enumerate(chunk_scores):
            so_far = best[start] + cut_scores[start]
            for end, score in enumerate(scores, start + 1):
                if so_far + score > best[end]:
                    best[end], previous[end] = so_far + score, start
        path = [len(cuts) - 1]
        while path[-1]:
            path.append(previous[path[-1]])
        return [text[cuts[start] : cuts[end]] for start, end in pairwise(reversed(path))]

    @cached_property
    def _known(self) -> KnownChunks:
        return KnownChunks(self._chunks)


def _pieces(sentences: Iterable[list[str]]) -> Iterator[tuple[str, ...]]:
    for sentence in sentences:
        chunks = tuple(filter(None, sentence))
        for start in range(0, len(chunks), _LONGEST_EXAMPLE):
            yield chunks[start : start + _LONGEST_EXAMPLE]


def _has_geminate_starts(chunks: Iterable[str]) -> bool:
    return any(chunk.startswith(("っ", "ッ")) for chunk in chunks)
