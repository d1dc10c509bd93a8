"""The figures of clustering: scatter plots, matrices and lines."""

from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from dialectmt.clustering.scoring import Confusion
from dialectmt.ragged import Floats
from dialectmt.reports.atlas.markers import group_style
from dialectmt.reports.figures import new_figure
from dialectmt.reports.labels import shorten

_MOST_POINTS, _LEGEND_ROWS, _MOST_IN_LEGEND, _MOST_WRITTEN = 2000, 18, 54, 14


def scatter_figure(
    points: Floats, clusters: Sequence[int], labels: Sequence[str | None], confusion: Confusion | None
) -> Figure:
    """Components 1 and 2 beside 3 and 4, by cluster; below, by label, each in the colour of its cluster.

    Clusters count from 1. Points with NaN are left out.
    """
    shown = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(points[:, 0])))[:_MOST_POINTS]
    colourings = {"cluster": (np.array(clusters)[shown], {str(number): number for number in sorted(set(clusters))})}
    if confusion:
        spare = count(max(clusters) + 1)
        styles = {
            label: found or next(spare) for label, found in zip(confusion.labels, confusion.clusters, strict=False)
        }
        colourings["dialect"] = np.array([styles.get(labels[index] or "", 0) for index in shown]), styles
    figure = new_figure(11, 4.4 * len(colourings))
    grid = figure.subplots(len(colourings), 2, squeeze=False)
    for row, (title, (groups, styles)) in zip(grid, colourings.items(), strict=True):
        for axes, first in zip(row, (0, 2), strict=True):
            for number in styles.values():
                colour, marker = group_style(number - 1)
                x, y = points[shown[groups == number], first : first + 2].T
                axes.scatter(x, y, 9 if len(shown) > 300 else 30, colour, marker=marker, alpha=0.65, linewidths=0)
            axes.set(xlabel=f"component {first + 1}", ylabel=f"component {first + 2}", xticks=[], yticks=[])
        _legend(row[1], title, {name: number - 1 for name, number in list(styles.items())[:_MOST_IN_LEGEND]})
    return figure


def matrix_figure(
    panels: Mapping[str, Floats],
    rows: Sequence[str],
    columns: Sequence[str],
    written: Sequence[Sequence[Sequence[str]]],
) -> Figure:
    """Heat maps side by side, on one scale from zero. `written` is the text of each panel's cells."""
    side = min(2.4 + 0.55 * max(len(rows), len(columns)), 13)
    figure = new_figure(side * len(panels) + 0.4, side)
    top = max(float(values.max()) for values in panels.values()) or 1.0
    is_small = max(len(rows), len(columns)) <= _MOST_WRITTEN
    for axes, (title, values), texts in zip(
        figure.subplots(1, len(panels), squeeze=False)[0], panels.items(), written, strict=True
    ):
        image = axes.imshow(values, cmap="Blues", vmin=0, vmax=top)
        axes.set_xticks(range(len(columns)), map(shorten, columns), rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(rows)), map(shorten, rows))
        axes.tick_params(length=0, labelsize=10 if is_small else min(8, 600 / len(rows)))
        axes.set_title(title, fontsize=10)
        for (row, column), value in np.ndenumerate(values) if is_small else ():
            colour = "white" if value > 0.6 * top else "black"
            axes.text(column, row, texts[row][column], ha="center", va="center", color=colour, fontsize=8)
    if not is_small:
        figure.colorbar(image, ax=figure.axes, shrink=0.5)
    return figure


def lines_figure(panels: Mapping[str, Mapping[str, Mapping[int, float]]], x_label: str, y_label: str) -> Figure:
    """Panels side by side, each with the same named lines."""
    figure = new_figure(2 + 3 * len(panels), 3.6)
    row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (title, lines) in zip(row, panels.items(), strict=True):
        for number, line in enumerate(lines.values()):
            colour, marker = group_style(number)
            axes.plot(list(line), list(line.values()), color=colour, marker=marker)
            axes.set(title=title, xlabel=x_label, xticks=list(line))
        axes.grid(axis="y", color="#e2e2e2")
    row[0].set_ylabel(y_label)
    _legend(row[-1], "", {name: number for number, name in enumerate(lines)})
    return figure


def _legend(axes: Axes, title: str, names: Mapping[str, int]) -> None:
    styles = map(group_style, names.values())
    handles = [Line2D([], [], color=colour, marker=marker, linestyle="") for colour, marker in styles]
    columns = -(-len(names) // _LEGEND_ROWS)
    axes.legend(
        handles, map(shorten, names), title=title, loc="upper left", bbox_to_anchor=(1, 1), frameon=False,
        ncols=columns, fontsize=10 if columns == 1 else 7,
    )  # fmt: skip
