"""Counts the character n-grams that translations share with their references, many sentences at once."""

from collections.abc import Sequence

import numpy as np

from dialectmt.hashing import batches, ngram_keys
from dialectmt.ragged import Ints, code_points, lengths_of, ranges

_BATCH_BITS = 15  # a batch has at most so many bits' worth of characters, and so of sentences


def overlap(hypotheses: Sequence[str], references: Sequence[str], longest: int) -> tuple[Ints, Ints, Ints]:
    """[sentence, length - 1]: how many n-grams match, and how many each side has. Spaces are skipped."""
    own, wanted = (["".join(text.split()) for text in texts] for texts in (hypotheses, references))
    parts = [_matches(own[batch], wanted[batch], longest) for batch in batches(wanted, 2**_BATCH_BITS)]
    own_totals, wanted_totals = ((lengths_of(texts)[:, None] - np.arange(longest)).clip(0) for texts in (own, wanted))
    return np.concatenate(parts), own_totals, wanted_totals


def _matches(hypotheses: list[str], references: list[str], longest: int) -> Ints:
    size, lengths = len(references), lengths_of(hypotheses + references)
    codes, depths = code_points("".join(hypotheses + references)), ranges(np.zeros_like(lengths), lengths)
    sides, sentences = np.divmod(np.repeat(np.arange(2 * size), lengths), size)
    # Sorted by sentence, n-gram and side, a hypothesis's n-gram stands just before the same one of its reference.
    labels, shift = sentences << 63 - _BATCH_BITS | sides, np.uint64(_BATCH_BITS + 2)
    matches = np.zeros((size, longest), np.int64)
    for extra, keys in enumerate(ngram_keys(codes, np.arange(len(codes)), longest)):
        found, counts = np.unique((labels | (keys >> shift).view(np.int64) << 1)[depths >= extra], return_counts=True)
        shared = np.flatnonzero(found[:-1] >> 1 == found[1:] >> 1)
        np.add.at(matches[:, extra], found[shared] >> 63 - _BATCH_BITS, np.minimum(counts[shared], counts[shared + 1]))
    return matches
