"""Scatter plots: the projections, and linguistic against geographic distance."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dialectmt.dialectometry.atlas import Atlas
from dialectmt.dialectometry.distances import upper
from dialectmt.dialectometry.periphery import Periphery, Trend
from dialectmt.ragged import Floats, Ints
from dialectmt.reports.atlas.markers import NO_GROUP, add_group_legend, cluster_titles, draw_groups
from dialectmt.reports.figures import PALETTE, new_figure
from dialectmt.reports.labels import label_points, shorten

PROJECTION_TITLES = {"tsne": "t-SNE", "mds": "MDS", "pca": "PCA"}
_MAX_REGIONS = 24
_RADIUS = 4.5


def coloured_by_region(atlas: Atlas) -> bool:
    return 1 < len(set(atlas.regions) - {""}) <= _MAX_REGIONS


def projection_plot(atlas: Atlas, kind: str) -> Figure:
    projection = atlas.projections[kind]
    figure, axes = _new_plot(11.5, 7.5 if len(atlas.names) > 20 else 5.5)
    titles = [f"{PROJECTION_TITLES[kind]} {dimension}" for dimension in (1, 2)]
    if projection.explained is None:
        axes.set(xticks=[], yticks=[])
    else:
        titles = [
            f"{title} ({share:.0%} of the variance)"
            for title, share in zip(titles, projection.explained[:2], strict=True)
        ]
    axes.set(xlabel=titles[0], ylabel=titles[1])
    _scatter_sites(axes, atlas, projection.points[:, :2], np.arange(len(atlas.names)))
    return figure


def geography_plot(atlas: Atlas, trend: Trend) -> Figure:
    figure, axes = _new_plot(8, 5)
    kilometres, distances = upper(atlas.places.kilometres), upper(atlas.places.among(atlas.distances))
    opacity = float(np.clip(15 / np.sqrt(len(distances)), 0.04, 0.9))
    axes.plot(kilometres, distances, "o", ms=3.5, mew=0, alpha=opacity, rasterized=len(distances) > 2000, c=PALETTE[0])
    _draw_trend(axes, trend, kilometres)
    axes.legend(frameon=False, loc="lower right")
    axes.set(xlabel="Kilometres apart", ylabel="Linguistic distance")
    return figure


def centre_plot(atlas: Atlas, periphery: Periphery) -> Figure:
    figure, axes = _new_plot(11.5, 7 if len(atlas.places) > 20 else 5)
    others = np.arange(len(atlas.places)) != periphery.centre
    rows = (
        matrix[periphery.centre, others] for matrix in (atlas.places.kilometres, atlas.places.among(atlas.distances))
    )
    points = np.column_stack(list(rows))
    _draw_trend(axes, periphery.trend, points[:, 0])
    centre = shorten(atlas.located_names[periphery.centre])
    axes.set(xlabel=f"Kilometres from {centre}", ylabel=f"Linguistic distance from {centre}")
    _scatter_sites(axes, atlas, points, atlas.places.indices[others])
    return figure


def _new_plot(width: float, height: float) -> tuple[Figure, Axes]:
    figure = new_figure(width, height)
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _draw_trend(axes: Axes, trend: Trend, kilometres: Floats) -> None:
    along = np.linspace(kilometres.min(), kilometres.max(), 200)
    axes.plot(along, trend(along), c=PALETTE[5], lw=1.5, label="Logarithmic fit" if trend.logarithmic else "Linear fit")


def _scatter_sites(axes: Axes, atlas: Atlas, points: Floats, sites: Ints) -> None:
    if coloured_by_region(atlas):
        titles = sorted(set(atlas.regions) - {""})
        groups = np.array([titles.index(region) if region else NO_GROUP for region in atlas.regions])[sites]
    else:
        titles, groups = cluster_titles(atlas.clusters), atlas.clusters[sites]
    draw_groups(axes, points, sites, _RADIUS, groups)
    add_group_legend(axes, groups, titles, loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0.2)
    axes.margins(0.09)
    label_points(axes, points, [atlas.names[site] for site in sites], _RADIUS, 8 if len(sites) < 80 else 7)
