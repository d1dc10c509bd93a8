"""Finds the words most like a given one. Those that start alike share a stem, so only its sorted neighbours count."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import JaroWinkler, Levenshtein, Postfix, Prefix
from rapidfuzz.process import cpdist

from dialectmt.ragged import Floats, Ints

REACH, NEIGHBOURS = 10, 8
IS_SAME, SIMILARITY, MEASURES = 0, 1, 10  # two columns of `likeness`, and how many there are


class Neighbours(NamedTuple):
    """For each query: the word itself, then the others, the likeliest first."""

    places: Ints  # [queries, 1 + NEIGHBOURS] in the word list; -1 where there is none
    likeness: Floats  # [queries, 1 + NEIGHBOURS, MEASURES]


def find_neighbours(queries: Sequence[str], words: NDArray[np.object_]) -> Neighbours:
    """`words` is sorted. The first character of every string names a list of its own, and must agree."""
    own = np.array([bisect_left(words, query) for query in queries])[:, None]
    near = own + np.arange(-REACH, REACH + 1)
    asked, inside = np.array(queries, object)[:, None], (near >= 0) & (near < len(words))
    texts = words[near * inside]
    prefix, similarity = (_measure(asked, texts, scorer) for scorer in (Prefix.similarity, JaroWinkler.similarity))
    is_same = inside & (texts == asked)
    is_other = inside & ~is_same & (prefix > 0)
    best = np.argsort(np.where(is_other, -similarity - 0.01 * prefix, np.inf), axis=1, kind="stable")[:, :NEIGHBOURS]
    picked = np.arange(len(queries))[:, None], np.hstack([np.full_like(own, REACH), best])
    found = np.hstack([is_same[:, [REACH]], np.take_along_axis(is_other, best, 1)])

    texts, prefix = texts[picked], prefix[picked]
    suffix, edits = (_measure(asked, texts, scorer) for scorer in (Postfix.similarity, Levenshtein.distance))
    length, lengths = np.vectorize(len)(asked), np.vectorize(len)(texts)
    shares = edits == 0, similarity[picked], edits / length, prefix / length, prefix / lengths
    sizes = edits, (prefix - 1).clip(0), suffix, length - prefix, lengths - prefix
    likeness = np.stack([*shares, *map(np.log1p, sizes)], -1)
    return Neighbours(np.where(found, near[picked], -1), likeness.astype(np.float16))


def _measure(asked: NDArray[np.object_], texts: NDArray[np.object_], scorer: Any) -> Floats:
    left = np.broadcast_to(asked, texts.shape).ravel().tolist()
    return cpdist(left, texts.ravel().tolist(), scorer=scorer, dtype=np.float32).reshape(texts.shape)
