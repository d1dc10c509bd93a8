"""Every analysis of the atlas, as data. Drawing it is the job of `dialectmt.reports.atlas`."""

import logging
from dataclasses import dataclass

from dialectmt.corpus.names import resolve_dialect
from dialectmt.corpus.sites import find_sites
from dialectmt.dialectometry import projections
from dialectmt.dialectometry.distances import Distances
from dialectmt.dialectometry.features import Feature, characteristic_features
from dialectmt.dialectometry.geography import Agreement, Places, agreement, regions_of
from dialectmt.dialectometry.options import CHOICES, AtlasOptions
from dialectmt.dialectometry.periphery import Periphery, default_centre, study_periphery
from dialectmt.dialectometry.sources import Measurement
from dialectmt.dialectometry.trees import Tree, grow_tree
from dialectmt.errors import UserError, abridged
from dialectmt.ragged import Ints

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Atlas:
    measurement: Measurement
    options: AtlasOptions
    regions: list[str]  # "" where unknown
    places: Places
    agreement: Agreement
    projections: dict[str, projections.Projection]  # none for two dialects
    trees: dict[str, Tree]
    clusters: Ints
    features: list[Feature]
    reference: int
    periphery: Periphery | None  # needs three sites with coordinates

    @property
    def distances(self) -> Distances:
        return self.measurement.distances

    @property
    def names(self) -> list[str]:
        return self.distances.names

    @property
    def located_names(self) -> list[str]:
        return [self.names[index] for index in self.places.indices]


def analyse(measurement: Measurement, options: AtlasOptions) -> Atlas:
    distances, names = measurement.distances, measurement.distances.names
    count = options.clusters or min(6, max(2, round(len(names) ** 0.5)))
    if count > len(names):
        raise UserError(f"clusters={count} is more than the {len(names)} dialects. Choose fewer.")
    sites = find_sites(names, options.sites)
    places = Places.of(names, sites)
    located = [names[index] for index in places.indices]
    if unplaced := [name for name in names if name not in located]:
        remedy = f"add them to {options.sites}" if options.sites else "give sites=FILE (dialect, latitude, longitude)"
        log.info("No coordinates for %s. To map them, %s.", abridged(unplaced), remedy)

    centre = _index("centre", options.centre, names) if options.centre else None
    if centre is None and located:
        centre = int(places.indices[default_centre(places)])
    elif centre is not None and names[centre] not in located:
        raise UserError(f"centre={options.centre} has no coordinates. Add them to sites=, or choose another centre.")
    periphery = None
    if centre is not None and len(places) >= 3 and places.kilometres.any():
        periphery = study_periphery(places.among(distances), places.kilometres, located.index(names[centre]))

    trees = {linkage: grow_tree(distances, linkage, options.resamples, options.seed) for linkage in CHOICES["linkage"]}
    clusters = trees[options.linkage].labels(count)
    return Atlas(
        measurement,
        options,
        regions_of(names, sites),
        places,
        agreement(distances, sites, options.seed),
        _project(measurement, options.seed) if len(names) >= 3 else {},
        trees,
        clusters,
        characteristic_features(measurement.answers, clusters) if measurement.answers else [],
        _index("reference", options.reference, names) if options.reference else centre or 0,
        periphery,
    )


def _project(measurement: Measurement, seed: int) -> dict[str, projections.Projection]:
    matrix = measurement.distances.matrix
    return {
        "tsne": projections.tsne(matrix, seed),
        "mds": projections.mds(matrix),
        "pca": projections.pca(measurement.features),
    }


def _index(key: str, name: str, names: list[str]) -> int:
    label = resolve_dialect(name, names)
    if label not in names:
        raise UserError(f"{key}={name} is not a dialect of this atlas. Choose from: {', '.join(names)}.")
    return names.index(label)
