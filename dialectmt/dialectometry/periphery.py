"""Centre against periphery: if new forms spread in rings from a centre, opposite edges keep the same old ones."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from dialectmt.dialectometry.distances import upper
from dialectmt.dialectometry.geography import EARTH_RADIUS_KM, Places, unit_vectors
from dialectmt.ragged import Floats

_KYOTO = unit_vectors(np.array([35.01]), np.array([135.77]))[0]
_KINKI_KM = 150
_MAX_RINGS = 4
_SITES_PER_RING = 4
_FAR_PAIRS = 12
_PAIRS_PER_SITE = 2  # or one migrant dialect fills the list


@dataclass(frozen=True)
class Trend:
    """Linguistic distance as geography predicts it."""

    logarithmic: bool
    slope: float
    intercept: float

    @classmethod
    def fit(cls, kilometres: Floats, linguistic: Floats) -> "Trend":
        """A straight line, or the levelling curve usual within one language, whichever fits the pairs better."""
        trends = []
        for logarithmic in (False, True):
            x = np.log1p(kilometres) if logarithmic else kilometres
            slope, intercept = np.linalg.lstsq(np.column_stack([x, np.ones_like(x)]), linguistic, rcond=None)[0]
            trends.append(cls(logarithmic, float(slope), float(intercept)))
        return min(trends, key=lambda trend: float(((trend(kilometres) - linguistic) ** 2).sum()))

    def __call__(self, kilometres: Floats) -> Floats:
        return self.intercept + self.slope * (np.log1p(kilometres) if self.logarithmic else kilometres)


@dataclass(frozen=True)
class Ring:
    from_km: float
    to_km: float
    sites: int
    distance_to_centre: float
    opposite_pairs: int  # pairs of the ring's sites that have the centre between them
    opposite_distance: float | None
    opposite_predicted: float | None


@dataclass(frozen=True)
class FarPair:
    first: int  # indices among the located sites
    second: int
    kilometres: float
    distance: float
    predicted: float
    across_centre: bool


@dataclass(frozen=True)
class Periphery:
    centre: int
    trend: Trend
    rings: list[Ring]
    far_pairs: list[FarPair]


def default_centre(places: Places) -> int:
    """Kyoto, the old capital, or the site closest to it within Kinki; failing that, the most central site."""
    from_kyoto = np.linalg.norm(places.points - _KYOTO, axis=1) * EARTH_RADIUS_KM
    return int(from_kyoto.argmin() if from_kyoto.min() < _KINKI_KM else places.kilometres.sum(axis=1).argmin())


def study_periphery(linguistic: Floats, kilometres: Floats, centre: int) -> Periphery:
    trend = Trend.fit(upper(kilometres), upper(linguistic))
    predicted, radius = trend(kilometres), kilometres[centre]
    # An obtuse angle at the centre, by the law of cosines.
    opposite = kilometres**2 > radius[:, None] ** 2 + radius**2 + 1e-6
    outwards = np.array([site for site in np.argsort(radius, kind="stable") if site != centre])
    rings = []
    for sites in np.array_split(outwards, min(_MAX_RINGS, max(1, len(outwards) // _SITES_PER_RING))):
        block = np.ix_(sites, sites)
        facing = np.triu(opposite[block])
        found, expected = (float(m[block][facing].mean()) if facing.any() else None for m in (linguistic, predicted))
        near, far, to_centre = radius[sites[0]], radius[sites[-1]], linguistic[centre, sites].mean()
        rings.append(Ring(float(near), float(far), len(sites), float(to_centre), int(facing.sum()), found, expected))

    first, second = np.nonzero(np.triu((kilometres > np.median(upper(kilometres))) & (linguistic < predicted)))
    uses: Counter[int] = Counter()
    far_pairs: list[FarPair] = []
    for index in np.argsort(linguistic[first, second] / predicted[first, second], kind="stable"):
        pair = int(first[index]), int(second[index])
        if len(far_pairs) < _FAR_PAIRS and all(uses[site] < _PAIRS_PER_SITE for site in pair):
            uses.update(pair)
            away, found, expected = (float(matrix[pair]) for matrix in (kilometres, linguistic, predicted))
            far_pairs.append(FarPair(*pair, away, found, expected, bool(opposite[pair])))
    return Periphery(centre, trend, rings, far_pairs)
