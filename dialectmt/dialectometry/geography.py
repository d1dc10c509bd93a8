"""How well linguistic distances follow the map. Geography only judges distances; it never goes into them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.stats import rankdata

from dialectmt.corpus.sites import Site
from dialectmt.dialectometry.distances import Distances, upper, without_self
from dialectmt.ragged import Floats, Ints

EARTH_RADIUS_KM = 6371.0
PERMUTATIONS = 999
_INCOHERENCE_NEIGHBOURS = 8


@dataclass(frozen=True)
class Places:
    """The dialects that have coordinates."""

    indices: Ints  # into the names of all dialects
    latitudes: Floats
    longitudes: Floats

    @classmethod
    def of(cls, names: Sequence[str], sites: Mapping[str, Site]) -> "Places":
        found = [(i, sites[name].latitude, sites[name].longitude) for i, name in enumerate(names) if name in sites]
        table = np.array([row for row in found if None not in row], dtype=float).reshape(-1, 3)
        return cls(table[:, 0].astype(np.intp), table[:, 1], table[:, 2])

    def __len__(self) -> int:
        return len(self.indices)

    @property
    def points(self) -> Floats:
        return unit_vectors(self.latitudes, self.longitudes)

    @cached_property
    def kilometres(self) -> Floats:
        """Great-circle distances."""
        chords = np.linalg.norm(self.points[:, None] - self.points, axis=-1)
        kilometres: Floats = 2 * EARTH_RADIUS_KM * np.arcsin((chords / 2).clip(max=1))
        return kilometres

    def among(self, distances: Distances) -> Floats:
        return distances.matrix[np.ix_(self.indices, self.indices)]


@dataclass(frozen=True)
class Agreement:
    """A figure is None where the sites are too few, or too alike, to give it."""

    located: int
    local_incoherence: float | None
    mantel_r: float | None
    mantel_p: float | None
    same_region: float | None  # the share of dialects whose nearest neighbour is of their own region

    def describe(self) -> list[str]:
        lines = []
        if self.same_region is not None:
            lines.append(f"Nearest neighbour of the same region: {self.same_region:.0%}")
        if self.mantel_r is not None:
            lines.append(f"Mantel r: {self.mantel_r:.3f} (p = {self.mantel_p:.3f}, {self.located} sites)")
        if self.local_incoherence is not None:
            lines.append(f"Local incoherence: {self.local_incoherence:.3f}")
        return lines


def unit_vectors(latitudes: Floats, longitudes: Floats) -> Floats:
    north, east = np.radians(latitudes), np.radians(longitudes)
    return np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])


def regions_of(names: Sequence[str], sites: Mapping[str, Site]) -> list[str]:
    return [(sites[name].region or "") if name in sites else "" for name in names]


def agreement(distances: Distances, sites: Mapping[str, Site], seed: int = 0) -> Agreement:
    places = Places.of(distances.names, sites)
    share = same_region_share(distances.matrix, regions_of(distances.names, sites))
    if len(places) < 3:
        return Agreement(len(places), None, None, None, share)
    linguistic, kilometres = places.among(distances), places.kilometres
    r, p = mantel(linguistic, kilometres, np.random.default_rng(seed)) or (None, None)
    return Agreement(len(places), local_incoherence(linguistic, kilometres), r, p, share)


def local_incoherence(linguistic: Floats, kilometres: Floats) -> float | None:
    """Gabmap's measure: how much farther a site's 8 most similar sites lie than its 8 closest. 0 is best."""
    count = min(_INCOHERENCE_NEIGHBOURS, len(linguistic) - 1)
    weights = 2 ** (-np.arange(1, count + 1) / 2)
    ratios = []
    for site, others in enumerate(~np.eye(len(linguistic), dtype=bool)):
        away = kilometres[site, others]
        tie = rankdata(linguistic[site, others], method="dense").astype(int) - 1
        by_likeness = (np.bincount(tie, away) / np.bincount(tie))[np.sort(tie)]
        ideal = np.sort(away)[:count] @ weights
        if ideal > 0:
            ratios.append(by_likeness[:count] @ weights / ideal - 1)
    return float(np.mean(ratios)) if ratios else None


def mantel(linguistic: Floats, kilometres: Floats, rng: np.random.Generator) -> tuple[float, float] | None:
    """Pearson's r over the pairs, and how often shuffling the sites over the map does as well."""
    first, second = np.triu_indices(len(linguistic), 1)
    away, spread = upper(kilometres), upper(linguistic).std()
    if np.ptp(away) == 0 or np.ptp(upper(linguistic)) == 0:
        return None
    scale = (away - away.mean()) / (away.std() * spread * len(away))
    r = upper(linguistic) @ scale
    shuffles = (rng.permutation(len(linguistic)) for _ in range(PERMUTATIONS))
    as_good = sum(linguistic[order[first], order[second]] @ scale >= r - 1e-12 for order in shuffles)
    return float(r), float((as_good + 1) / (PERMUTATIONS + 1))


def same_region_share(matrix: Floats, regions: Sequence[str]) -> float | None:
    """Among the dialects that have a region. A tie for nearest gets the share of the tied that are right."""
    known = np.flatnonzero([bool(region) for region in regions])
    if len(known) < 3 or len(set(regions) - {""}) == len(known):
        return None
    labels, others = np.array(regions)[known], without_self(matrix[np.ix_(known, known)])
    nearest = others == others.min(axis=1, keepdims=True)
    return float(np.mean((nearest & (labels[:, None] == labels)).sum(axis=1) / nearest.sum(axis=1)))
