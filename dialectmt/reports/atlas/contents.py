"""The atlas's numbers: its tables, and the summary."""

from dataclasses import asdict
from typing import Any

import numpy as np

from dialectmt.dialectometry.atlas import Atlas

Rows = list[dict[str, Any]]
NEIGHBOURS = 5


def atlas_tables(atlas: Atlas) -> dict[str, Rows]:
    """By name; a table without rows is absent. Clusters are numbered from 1."""
    tables = {
        "dialects": _dialects(atlas),
        "neighbours": _neighbours(atlas),
        "clusters": _clusters(atlas),
        "stability": _stability(atlas),
        "features": _features(atlas),
        "feature_rates": _feature_rates(atlas),
    }
    for kind, projection in atlas.projections.items():
        tables[kind] = [
            {"dialect": name} | {f"{kind}{dimension}": value for dimension, value in enumerate(point, 1)}
            for name, point in zip(atlas.names, projection.points, strict=True)
        ]
    if periphery := atlas.periphery:
        names, kilometres, distances = atlas.located_names, atlas.places.kilometres, atlas.places.among(atlas.distances)
        predicted = periphery.trend(kilometres)
        tables["pairs"] = [
            {"first": names[a], "second": names[b], "kilometres": kilometres[a, b], "distance": distances[a, b]}
            | {"predicted": predicted[a, b]}
            for a, b in zip(*np.triu_indices(len(names), 1), strict=True)
        ]
        tables["rings"] = [asdict(ring) for ring in periphery.rings]
        tables["far_pairs"] = [
            asdict(pair) | {"first": names[pair.first], "second": names[pair.second]} for pair in periphery.far_pairs
        ]
    return {name: rows for name, rows in tables.items() if rows}


def atlas_summary(atlas: Atlas) -> dict[str, Any]:
    return {
        "dialects": len(atlas.names),
        "method": atlas.distances.method,
        **asdict(atlas.agreement),
        "variance_explained": {
            kind: projection.explained.tolist()
            for kind, projection in atlas.projections.items()
            if projection.explained is not None
        },
        "centre": atlas.located_names[atlas.periphery.centre] if atlas.periphery else None,
        "linkage": atlas.options.linkage,
        "clusters": dict(zip(atlas.names, (atlas.clusters + 1).tolist(), strict=True)),
    }


def _dialects(atlas: Atlas) -> Rows:
    rows: Rows = [
        {"dialect": name, "cluster": int(cluster) + 1, "region": region, "latitude": None, "longitude": None}
        for name, cluster, region in zip(atlas.names, atlas.clusters, atlas.regions, strict=True)
    ]
    for index, north, east in zip(atlas.places.indices, atlas.places.latitudes, atlas.places.longitudes, strict=True):
        rows[index] |= {"latitude": north, "longitude": east}
    return rows


def _neighbours(atlas: Atlas) -> Rows:
    names, matrix = atlas.names, atlas.distances.matrix
    return [
        {"dialect": names[index], "rank": rank, "neighbour": names[other], "distance": matrix[index, other]}
        for index, others in enumerate(atlas.distances.nearest(NEIGHBOURS))
        for rank, other in enumerate(others, 1)
    ]


def _members(atlas: Atlas, members: frozenset[int]) -> str:
    return ", ".join(atlas.names[member] for member in sorted(members))


def _clusters(atlas: Atlas) -> Rows:
    tree = atlas.trees[atlas.options.linkage]
    return [
        {
            "cluster": number,
            "size": len(tree.members[node]),
            "stability": tree.stability[node] if node >= tree.size else None,
        }
        | {"dialects": _members(atlas, tree.members[node])}
        for number, node in enumerate(tree.cut(atlas.clusters.max() + 1), 1)
    ]


def _stability(atlas: Atlas) -> Rows:
    return [
        {"linkage": linkage, "height": height, "stability": stability, "dialects": _members(atlas, members)}
        for linkage, tree in atlas.trees.items()
        for height, stability, members in list(zip(tree.heights, tree.stability, tree.members, strict=True))[-2::-1]
        if len(members) > 1
    ]


def _features(atlas: Atlas) -> Rows:
    return [
        {"cluster": feature.cluster + 1, "kind": feature.kind, "feature": feature.label, "inside": feature.inside}
        | {"outside": feature.outside, "examples": ", ".join(feature.examples)}
        for feature in atlas.features
    ]


def _feature_rates(atlas: Atlas) -> Rows:
    return [
        {"cluster": feature.cluster + 1, "feature": feature.label, "dialect": name, "rate": rate}
        for feature in atlas.features
        for name, rate in zip(atlas.names, feature.rates, strict=True)
        if np.isfinite(rate)
    ]
