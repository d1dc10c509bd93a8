"""The paper's three sentence vectors: letter counts, letter-pair counts and the Sequence Graph Transform."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from dialectmt.ragged import Floats, Ints, code_points, lengths_of

ALPHABET = ",.abcdefghijklmnopqrstuvwxyz"
_MOST_LETTERS = 64
_SGT_BATCH = 256


def alphabet_of(sequences: Sequence[str]) -> str:
    """The 28 symbols, and the commonest of any other letters that were kept."""
    others = [letter for letter, _ in Counter("".join(sequences)).most_common() if letter not in ALPHABET]
    return ALPHABET + "".join(others[: _MOST_LETTERS - len(ALPHABET)])


def unigrams(sequences: Sequence[str], alphabet: str = ALPHABET) -> Floats:
    letters, rows = _numbered(sequences, alphabet)
    return _count(rows, letters, len(sequences), len(alphabet))


def bigrams(sequences: Sequence[str], alphabet: str = ALPHABET) -> Floats:
    letters, rows = _numbered(sequences, alphabet)
    within = rows[1:] == rows[:-1]
    pairs = letters[:-1] * len(alphabet) + letters[1:]
    return _count(rows[1:][within], pairs[within], len(sequences), len(alphabet) ** 2)


def sgt(sequences: Sequence[str], kappa: float, alphabet: str = ALPHABET, root: bool = False) -> Floats:
    """Equation 1: for letters u and v, the mean of exp(-kappa * distance) over every u and each later v.

    Column u * len(alphabet) + v. With `root`, its kappa-th root, which is what the `sgt` package computes.
    """
    letters, rows = _numbered(sequences, alphabet)
    lengths, size = np.bincount(rows, minlength=len(sequences)), len(alphabet)
    starts, order = np.cumsum(lengths) - lengths, np.argsort(-lengths, kind="stable")
    features = np.zeros((len(sequences), size, size))
    for first in range(0, len(order), _SGT_BATCH):
        batch = order[first : first + _SGT_BATCH]
        features[batch] = _mean_decay(letters, starts[batch], lengths[batch], size, np.exp(-kappa))
    if root:
        np.power(features, 1 / kappa, out=features, where=features > 0)
    return features.reshape(len(sequences), size * size)


def _mean_decay(letters: Ints, starts: Ints, lengths: Ints, size: int, decay: float) -> Floats:
    """One pass over the positions of all sequences at once, longest first, carrying what the earlier letters add."""
    count = len(starts)
    carried = np.zeros((count, 2, size))  # for each earlier letter u: its decayed weight, and its number
    totals = np.zeros((count * size, 2, size))  # the same, summed over the places of each later letter v
    rows = np.arange(count)
    for position, active in enumerate(np.searchsorted(-lengths, -np.arange(lengths[0]))):
        here = letters[starts[:active] + position]
        totals[rows[:active] * size + here] += carried[:active]
        carried[rows[:active], :, here] += 1
        carried[:active, 0] *= decay
    means: Floats = totals[:, 0] / totals[:, 1].clip(1)
    return means.reshape(count, size, size).transpose(0, 2, 1)


def _numbered(sequences: Sequence[str], alphabet: str) -> tuple[Ints, Ints]:
    """Each letter's place in the alphabet, and its sequence. Letters outside the alphabet are dropped."""
    codes, rows = code_points("".join(sequences)), np.repeat(np.arange(len(sequences)), lengths_of(sequences))
    known = code_points(alphabet)
    places = np.full(max(known.max(), codes.max(initial=0)) + 1, -1)
    places[known] = np.arange(len(known))
    letters = places[codes]
    return letters[letters >= 0], rows[letters >= 0]


def _count(rows: Ints, columns: Ints, height: int, width: int) -> Floats:
    return np.bincount(rows * width + columns, minlength=height * width).reshape(height, width).astype(float)
