"""Sites as markers that the page's script can recognise, and groups told apart by colour and shape at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from dialectmt.ragged import Floats, Ints
from dialectmt.reports.figures import MARKERS, PALETTE
from dialectmt.reports.labels import shorten

NO_GROUP = -1
NEAR_TO_FAR = colormaps["viridis_r"]
_EDGE = "#222222"
# Equal `s` makes squares and diamonds look larger than circles, and overlap where circles would not.
_RELATIVE_SIZE = {"s": 0.82, "D": 0.74}


def group_style(group: int) -> tuple[str, str]:
    return ("#FFFFFF", "o") if group == NO_GROUP else (PALETTE[group % len(PALETTE)], MARKERS[group % len(MARKERS)])


def draw_sites(
    axes: Axes, points: Floats, sites: Ints, radius: float, colours: Any, marker: str = "o", **style: Any
) -> None:
    """Each marker links to `#site-N`, N being the dialect's index."""
    style = {"linewidths": min(0.6, radius / 10), "edgecolors": _EDGE, **style}
    size = (2 * radius * _RELATIVE_SIZE.get(marker, 1)) ** 2
    markers = axes.scatter(points[:, 0], points[:, 1], size, marker=marker, facecolors=colours, zorder=4, **style)
    # One address more than needed: given a single one, matplotlib takes a short cut that drops it.
    markers.set_urls([f"#site-{site}" for site in sites] + [""])


def draw_groups(axes: Axes, points: Floats, sites: Ints, radius: float, groups: Ints) -> None:
    for group in np.unique(groups):
        colour, marker = group_style(group)
        draw_sites(axes, points[groups == group], sites[groups == group], radius, colour, marker=marker)


def add_group_legend(axes: Axes, groups: Ints, titles: Sequence[str], **placement: Any) -> None:
    handles = []
    for group in sorted(set(groups), key=lambda group: (group == NO_GROUP, group)):
        colour, marker = group_style(group)
        title = "no region" if group == NO_GROUP else shorten(titles[group])
        handles.append(Line2D([], [], ls="", marker=marker, mfc=colour, mec=_EDGE, mew=0.5, ms=8, label=title))
    axes.legend(handles, [str(handle.get_label()) for handle in handles], frameon=False, fontsize=9, **placement)


def cluster_titles(clusters: Ints) -> list[str]:
    return [f"Cluster {cluster + 1}" for cluster in range(clusters.max() + 1)]
