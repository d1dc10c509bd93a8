"""A tree with its leaves' names and clusters, and the stability of every fork."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from dialectmt.dialectometry.atlas import Atlas
from dialectmt.dialectometry.trees import Tree
from dialectmt.reports.atlas.markers import add_group_legend, cluster_titles, draw_groups
from dialectmt.reports.figures import new_figure
from dialectmt.reports.labels import shorten, text_width

STABLE = 0.7
_WIDTH = 430.0  # points
_TOP, _BOTTOM = 16.0, 40.0
_TWIG = 20.0  # leaves reach this far past height 0, so that the lowest forks have room for their numbers


def dendrogram(atlas: Atlas, tree: Tree) -> Figure:
    row = 12.0 if tree.size <= 120 else 8.0
    size, names = row * 0.68, [shorten(name) for name in atlas.names]
    titles = cluster_titles(atlas.clusters)
    top = _TOP * (1 + (len(titles) + 3) // 4)
    height = row * (tree.size + 0.5) + top + _BOTTOM
    room = _WIDTH - 28 - _TWIG - max(text_width(name, size) for name in names)
    figure = new_figure(_WIDTH / 72, height / 72)
    figure.set_layout_engine(None)
    axes = figure.add_axes((12 / _WIDTH, _BOTTOM / height, room / _WIDTH, 1 - (top + _BOTTOM) / height))
    heights = tree.heights
    point = (heights.max() or 1) / room  # one point, in the units of the heights
    heights[: tree.size] = -_TWIG * point

    rows = np.argsort(tree.leaf_order).astype(float).tolist()
    last_row, branches, colours = list(rows), [], []
    for node in range(tree.size, len(heights)):
        first, second = tree.children(node)
        rows.append((rows[first] + rows[second]) / 2)
        last_row.append(last_row[second])
        x = heights[node]
        branches.append(
            [(heights[first], rows[first]), (x, rows[first]), (x, rows[second]), (heights[second], rows[second])]
        )
        colours.append("#111111" if tree.stability[node] >= STABLE else "#8C8C8C")
        if node < len(heights) - 1:
            # Every fork has a gap between two leaves to itself, so numbers written there never meet.
            spot = x - 2 * point, last_row[first] + 0.5
            axes.text(*spot, f"{100 * tree.stability[node]:.0f}", size=size - 1.5, va="center", color=colours[-1])
    axes.add_collection(LineCollection(branches, colors=colours, linewidths=0.9, clip_on=False))

    leaves = np.arange(tree.size)
    draw_groups(axes, np.column_stack([heights[: tree.size], rows[: tree.size]]), leaves, row * 0.36, atlas.clusters)
    for markers in axes.collections:
        markers.set_clip_on(False)
    for leaf in leaves:
        axes.text(-(_TWIG + 9) * point, rows[leaf], names[leaf], size=size, va="center_baseline")
    axes.set(xlim=(room * point, 0), ylim=(tree.size - 0.25, -0.75), yticks=[], xlabel="Height at which clusters join")
    axes.spines[["top", "right", "left"]].set_visible(False)
    placement = {"loc": "lower left", "bbox_to_anchor": (0, 1), "columnspacing": 0.6, "handletextpad": 0}
    add_group_legend(axes, atlas.clusters, titles, ncols=4, **placement)
    return figure
