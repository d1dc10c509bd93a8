"""The maps."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Colormap, ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from scipy.stats import rankdata

from dialectmt.dialectometry.atlas import Atlas
from dialectmt.dialectometry.distances import without_self
from dialectmt.dialectometry.features import Feature
from dialectmt.dialectometry.periphery import Periphery
from dialectmt.ragged import Floats
from dialectmt.reports.atlas.base_map import BaseMap
from dialectmt.reports.atlas.markers import NEAR_TO_FAR, add_group_legend, cluster_titles, draw_groups, draw_sites
from dialectmt.reports.figures import PALETTE, new_figure
from dialectmt.reports.labels import shorten

BEAMS_PER_SITE = 6
_BEAM_COLOURS = ListedColormap(colormaps["Blues_r"](np.linspace(0, 0.8, 64)))
_RATE_COLOURS = colormaps["YlGnBu"]
_SMALL_MAPS_ACROSS = 4
_FEATURE_KEY = 0.6  # inches under the small maps
# What one step along each MDS dimension adds to red, green and blue. The first two are the contrasts that
# colour-blind readers keep: blue against yellow, then dark against light.
_COLOUR_AXES = np.array([[0.42, 0.22, -0.42], [0.3, 0.3, 0.3], [0.3, -0.2, 0.08]])


def reference_map(atlas: Atlas, base: BaseMap) -> Figure:
    figure, axes = base.new()
    sites = atlas.places.indices
    distances, others = atlas.distances.matrix[atlas.reference, sites], sites != atlas.reference
    colours = np.ones((len(sites), 4))
    colours[others] = NEAR_TO_FAR(_ranks(distances[others]))
    draw_sites(axes, base.layout.points, sites, base.layout.radius, colours, linewidths=np.where(others, 0.6, 2.5))
    _rank_bar(figure, base, NEAR_TO_FAR, distances[others], f"Distance from {shorten(atlas.names[atlas.reference])}")
    base.label(axes)
    return figure


def cluster_map(atlas: Atlas, base: BaseMap) -> Figure:
    figure, axes = base.new()
    clusters = atlas.clusters[atlas.places.indices]
    draw_groups(axes, base.layout.points, atlas.places.indices, base.layout.radius, clusters)
    placement = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "columnspacing": 0.6, "handletextpad": 0}
    add_group_legend(axes, clusters, cluster_titles(atlas.clusters), ncols=int(base.layout.size[0] // 75), **placement)
    base.label(axes)
    return figure


def mds_map(atlas: Atlas, base: BaseMap) -> Figure:
    figure, axes = base.new()
    points = atlas.projections["mds"].points[atlas.places.indices]
    # Scaled by the bulk of the sites, so that a few outliers do not leave all the rest one colour.
    offsets = points - np.median(points, axis=0)
    steps = np.tanh(offsets / (1.5 * np.abs(offsets).mean(axis=0) + 0.02 * np.abs(offsets).max() + 1e-12))
    colours = (0.55 + steps @ _COLOUR_AXES).clip(0, 1)
    draw_sites(axes, base.layout.points, atlas.places.indices, base.layout.radius, colours)
    base.label(axes)
    return figure


def beam_map(atlas: Atlas, base: BaseMap) -> Figure:
    figure, axes = base.new()
    closest = np.argsort(without_self(atlas.places.kilometres), axis=1)[:, : min(BEAMS_PER_SITE, len(base.names) - 1)]
    panel = base.layout.panel_of
    beams = {(min(a, b), max(a, b)) for a, row in enumerate(closest) for b in row if panel[a] == panel[b]}
    if beams:
        pairs = np.array(sorted(beams))
        distances = atlas.places.among(atlas.distances)[pairs[:, 0], pairs[:, 1]]
        order = np.argsort(-distances)
        ranks, lines = _ranks(distances)[order], list(base.layout.points[pairs[order]])
        axes.add_collection(LineCollection(lines, colors=_BEAM_COLOURS(ranks), linewidths=3 - 2.5 * ranks, zorder=2))
        _rank_bar(figure, base, _BEAM_COLOURS, distances, "Distance between neighbours")
    draw_sites(axes, base.layout.points, atlas.places.indices, base.layout.radius * 0.6, "white")
    return figure


def far_pairs_map(atlas: Atlas, base: BaseMap, periphery: Periphery) -> Figure:
    figure, axes = base.new()
    points, named = base.layout.points, [periphery.centre]
    for pair in periphery.far_pairs:
        colour, dashes = (PALETTE[5], "-") if pair.across_centre else (PALETTE[0], "--")
        arc = FancyArrowPatch(points[pair.first], points[pair.second], arrowstyle="-", connectionstyle="arc3,rad=0.15")
        arc.set(color=colour, linestyle=dashes, linewidth=1.3, zorder=2)
        axes.add_patch(arc)
        named += [pair.first, pair.second]
    colours = ["#BBBBBB" if site in named else "white" for site in range(len(points))]
    colours[periphery.centre] = "black"
    draw_sites(axes, points, atlas.places.indices, base.layout.radius * 0.7, colours)
    base.label(axes, only=named)
    for name in axes.texts:
        name.set_bbox({"fc": "white", "ec": "none", "alpha": 0.75, "pad": 0.5})
    return figure


def feature_maps(atlas: Atlas, base: BaseMap, features: Sequence[Feature]) -> Figure:
    """A small map for each feature of one cluster."""
    rows, width = -(-len(features) // _SMALL_MAPS_ACROSS), 2.9
    scale = width * 72 / base.layout.size[0]
    height = base.layout.size[1] * scale / 72
    total = np.array([_SMALL_MAPS_ACROSS * (width + 0.08), rows * (height + 0.35) + _FEATURE_KEY])
    figure = new_figure(*total)
    figure.set_layout_engine(None)
    sites = atlas.places.indices
    for index, feature in enumerate(features):
        row, column = divmod(index, _SMALL_MAPS_ACROSS)
        box = np.array([0.04 + column * (width + 0.08), total[1] - (row + 1) * (height + 0.35), width, height])
        axes = figure.add_axes(tuple(box / np.tile(total, 2)))
        base.draw_small(axes)
        axes.set_title(shorten(feature.label), size=11, y=1, pad=4)
        highest = np.nanmax(feature.rates)
        axes.text(0.97, 0.03, f"darkest: {highest:.0%}", size=9, ha="right", transform=axes.transAxes)
        rates, inside = feature.rates[sites] / highest, atlas.clusters[sites] == feature.cluster
        known = np.isfinite(rates)
        radii = base.layout.radius * scale * 1.25
        widths, edges = np.where(inside, 0.9, 0.35)[known], np.where(inside, "k", "#555555")[known]
        points, colours = base.layout.points[known], _RATE_COLOURS(rates[known])
        draw_sites(axes, points, sites[known], radii, colours, linewidths=widths, edgecolors=edges)
    key = figure.add_axes(tuple(np.array([0.3, 0.35, width - 0.6, 0.12]) / np.tile(total, 2)))
    bar = figure.colorbar(ScalarMappable(Normalize(), _RATE_COLOURS), key, location="bottom")
    bar.set_ticks([0, 1], labels=["0%", "darkest"], size=9)
    note = f"Rate of use. The sites of cluster {features[0].cluster + 1} are ringed in black."
    figure.text((width + 0.12) / total[0], 0.41 / total[1], note, size=10, va="center")
    return figure


def _ranks(values: Floats) -> Floats:
    """From 0 to 1. Colouring by rank keeps contrast among close sites when a few are very far."""
    return np.asarray((rankdata(values, method="min") - 1) / max(len(values) - 1, 1))


def _rank_bar(figure: Figure, base: BaseMap, colours: Colormap, values: Floats, title: str) -> None:
    bar = figure.colorbar(ScalarMappable(Normalize(), colours), base.key_axes(figure), location="bottom")
    quartiles = np.linspace(0, 1, 5)
    bar.set_ticks(list(quartiles), labels=[f"{value:.3g}" for value in np.quantile(values, quartiles)], size=8)
    bar.set_label(title, size=9)
