"""Evidence from sounds: a unit may be spelt out in its chunk, through regular sound changes that are learned here."""

from collections import Counter

import numpy as np

from dialectmt.corpus.alignment.links import Joint, Links
from dialectmt.ragged import Floats, Ints, Ragged

CHUNK_WIDTH, UNIT_WIDTH, ALPHABET = 14, 8, 400
MOVES = {0: 0.12, 1: 0.72, 2: 0.16}  # how far the next character of the unit is along the chunk


class SoundEvidence:
    """A hidden Markov model whose states are the chunk's characters and whose output is the unit's."""

    def __init__(self, links: Links) -> None:
        self._links = links
        taught = [*np.compress(links.chunk_teaches, links.chunks), *np.compress(links.unit_teaches, links.units)]
        frequent = Counter("".join(taught)).most_common(ALPHABET)
        numbers = {character: number for number, (character, _) in enumerate(frequent, 2)}  # 0 pads, 1 is any other
        self._chunks, chunk_lengths = _table(links.chunks, numbers, CHUNK_WIDTH)
        self._units, self._unit_lengths = _table(links.units, numbers, UNIT_WIDTH)
        size = len(numbers) + 2
        counts = np.bincount(self._units.ravel(), np.repeat(links.unit_teaches, UNIT_WIDTH), size) + 1
        self._chance = counts / counts[1:].sum()
        self._set_changes(np.zeros((size, size)))

        self._anywhere = ((self._chunks > 0) / chunk_lengths[:, None]).astype(np.float32)
        self._moves = np.sum([share * np.eye(CHUNK_WIDTH, k=move) for move, share in MOVES.items()], 0, np.float32)

    def odds(self) -> Floats:
        """How much likelier than by chance each link's unit is, given its chunk."""
        odds = np.zeros(len(self._links.chunk))
        for rows, length in self._by_length(np.arange(len(odds))):
            odds[rows] = self._forward(rows, length)[0][-1].sum(1)
        return odds

    def learn(self, weights: Floats) -> None:
        """Counts sound changes in the links that are likely to be cognates."""
        links, size = self._links, len(self._chance)
        weights = weights * links.chunk_teaches[links.chunk]
        counts = np.zeros(size * size)
        for rows, length in self._by_length(np.flatnonzero(weights > 0.05)):
            forward, emissions, changes = self._forward(rows, length)
            backward = np.ones_like(forward[-1]) * (weights[rows] / (forward[-1].sum(1) + 1e-20))[:, None]
            for step in reversed(range(length)):
                counts += np.bincount(changes[step].ravel(), (forward[step] * backward).ravel(), size * size)
                backward = (backward * emissions[step]) @ self._moves.T
        self._set_changes(counts.reshape(size, size))

    def _set_changes(self, counts: Floats) -> None:
        counts = counts + 2 * np.eye(len(counts)) + 3 * self._chance
        odds = 0.9 * counts / counts.sum(1, keepdims=True) / self._chance + 0.1
        odds[0] = 0
        self._changes = odds.astype(np.float32).ravel()

    def _by_length(self, rows: Ints) -> list[tuple[Ints, int]]:
        lengths = self._unit_lengths[self._links.unit[rows]]
        return [(rows[lengths == length], length) for length in np.unique(lengths).tolist()]

    def _forward(self, rows: Ints, length: int) -> tuple[list[Floats], list[Floats], list[Ints]]:
        chunks, units = self._links.chunk[rows], self._links.unit[rows]
        sources = self._chunks[chunks] * len(self._chance)
        changes: list[Ints] = [sources + self._units[units, step, None] for step in range(length)]
        emissions = [self._changes[change] for change in changes]
        # A phrase's first word is most likely at the start of its chunk.
        at_start = np.where(self._links.joints[units] == Joint.PHRASE, 0.7, 0.1).astype(np.float32)
        states = self._anywhere[chunks] * (1 - at_start[:, None])
        states[:, 0] += at_start
        forward = []
        for emission in emissions:
            forward.append(states * emission)
            states = forward[-1] @ self._moves
        return forward, emissions, changes


def _table(texts: list[str], numbers: dict[str, int], width: int) -> tuple[Ints, Ints]:
    lengths = np.array([min(len(text), width) for text in texts])
    characters = np.array([numbers.get(character, 1) for text in texts for character in text[:width]])
    return Ragged.of(characters, lengths).padded(np.arange(len(texts)), width).astype(np.int32), lengths
