"""Evidence from words: which units go with a chunk's beginnings and endings in other sentences."""

import numpy as np

from dialectmt.corpus.alignment.links import Links, number
from dialectmt.ragged import Floats

# Stems are at the front and particles at the back. Most dialect words occur once, but their parts recur.
PARTS = [slice(None), *(slice(length) for length in (2, 3, 4, 5)), *(slice(-length, None) for length in (1, 2, 3))]
SMOOTHING = 2.0


class WordEvidence:
    def __init__(self, links: Links) -> None:
        self._links = links
        units = number(unit[:4] for unit in links.units)
        counts = np.bincount(units, links.unit_teaches)
        others = counts[units] - links.unit_teaches
        self._chance = ((others + 0.5) / (counts.sum() + 1))[links.unit]
        bare = [chunk.rstrip("。、？！.,?!") for chunk in links.chunks]
        self._parts = [number(chunk[part] for chunk in bare) for part in PARTS]
        self._pairs = [
            np.unique(parts[links.chunk] * len(counts) + units[links.unit], return_inverse=True)[1]
            for parts in self._parts
        ]

    def odds(self, posteriors: Floats) -> Floats:
        """How much likelier than by chance each link's unit is, given its chunk.

        A link's own count is left out. Otherwise a rare word would vouch for whatever it was given at first.
        """
        links = self._links
        own = posteriors * links.chunk_teaches[links.chunk]
        own_totals = np.bincount(links.chunk, own)
        probability = np.zeros(len(own))
        for parts, pairs in zip(self._parts, self._pairs, strict=True):
            totals = (np.bincount(parts, own_totals)[parts] - own_totals)[links.chunk]
            probability += (np.bincount(pairs, own)[pairs] - own + SMOOTHING * self._chance) / (totals + SMOOTHING)
        return probability / len(PARTS) / self._chance
