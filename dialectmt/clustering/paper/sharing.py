"""The sequence sharing rate (SSR) of the paper's section 6."""

from collections.abc import Sequence

import numpy as np

from dialectmt.clustering.ngram_matrix import Vocabulary, hashed_ngrams
from dialectmt.clustering.ngrams import length_of
from dialectmt.ragged import Floats, Ints

_SHORTEST = 4


class SequenceSharing:
    """Equation 2 for pairs of sentences: twice the length of their longest shared sequences, over the 2 sentences.

    A shared sequence of L letters holds L - m + 1 shared m-grams and one (m+1)-gram fewer. So the lengths add up to
    m times the shared m-grams less m - 1 times the shared (m+1)-grams, and all pairs cost one sparse product.
    """

    def __init__(self, sequences: Sequence[str], shortest: int = _SHORTEST) -> None:
        hashed = hashed_ngrams(sequences, shortest)
        vocabulary = Vocabulary.of(hashed, least=2)
        lengths = length_of(vocabulary.keys)
        used = lengths <= shortest + 1
        self._holds = vocabulary.select(hashed)[:, used]
        self._worth = np.where(lengths[used] == shortest, shortest, 1 - shortest).astype(float)
        self._with_itself = self._holds @ self._worth
        self.lengths = np.array([len(sequence) for sequence in sequences])

    def totals(self, members: Ints, sides: Floats) -> Floats:
        """Members by sides: the sum of a member's SSR with every other member on that side. `sides` is one-hot."""
        holds = self._holds[members]
        totals: Floats = holds @ (self._worth[:, None] * (holds.T @ sides)) - sides * self._with_itself[members, None]
        return totals
