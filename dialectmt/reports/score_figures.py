"""The figures of the translation experiments: scores with their intervals, and counts."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dialectmt.evaluation.bootstrap import Estimate
from dialectmt.reports.figures import MARKERS, PALETTE, new_figure
from dialectmt.reports.labels import shorten

_GRID = "#e6e6e6"
_WIDEST = 30.0  # inches


def dots_figure(
    names: Sequence[str],
    series: Mapping[str, Sequence[Estimate | None]],
    axis: str,
    line: float,
    written: bool = False,
) -> Figure:
    """A row for each name, with a dot and its interval for each series, and a dashed line to compare them with."""
    figure = new_figure(7, min(1.3 + 0.4 * len(names), _WIDEST))
    axes = figure.subplots()
    shares_rows = any(all(row) for row in zip(*series.values(), strict=True))
    for number, (label, estimates) in enumerate(series.items()):
        shift = 0.36 * (number - (len(series) - 1) / 2) * shares_rows
        shown = {row + shift: one for row, one in enumerate(estimates) if one}
        colour, values = PALETTE[number], [one.value for one in shown.values()]
        axes.hlines(list(shown), *np.array([one.interval for one in shown.values()]).T, color=colour)
        axes.plot(values, list(shown), MARKERS[number], color=colour, markersize=5, label=label)
        for row, one in shown.items() if written else ():
            place = max(one.value, one.interval[1]), row
            axes.annotate(f"{one.value:z.2f}", place, (6, 0), textcoords="offset points", va="center", size=8)
    axes.axvline(line, color="#777777", linestyle="--", linewidth=0.8, zorder=1)
    axes.set_yticks(range(len(names)), map(shorten, names))
    axes.set(xlabel=f"{axis}, with 95% interval", ylim=(len(names) - 0.5, -0.5), xmargin=0.1)
    axes.autoscale(axis="x")
    _finish(axes, "x")
    return figure


def stacked_figure(names: Sequence[str], parts: Mapping[str, Sequence[int]], axis: str) -> Figure:
    figure = new_figure(_width(names), 4.2)
    axes = figure.subplots()
    below = np.zeros(len(names))
    for (label, heights), colour in zip(parts.items(), PALETTE, strict=False):
        axes.bar(range(len(names)), heights, 0.75, below, color=colour, label=label)
        below = below + heights
    axes.set(ylabel=axis, ylim=(0, 1.05 * below.max()))
    _name_columns(axes, names)
    _finish(axes, "y")
    return figure


def difficulty_figure(
    names: Sequence[str], distances: Sequence[float], series: Mapping[str, Sequence[float]], note: str
) -> Figure:
    """Two series of BLEU above, and each dialect's distance from the standard below."""
    figure = new_figure(_width(names), 6)
    above, below = figure.subplots(2, sharex=True, height_ratios=[2.4, 1])
    places = range(len(names))
    above.vlines(places, *series.values(), color="#aaaaaa", linewidth=1)
    for number, (label, values) in enumerate(series.items()):
        above.plot(places, values, MARKERS[number], color=PALETTE[number], markersize=5, label=label, zorder=4 - number)
    above.set_ylabel("BLEU")
    below.bar(places, distances, 0.75, color="#888888")
    below.set_ylabel("edit distance, %")
    below.set_title(note, fontsize=9, loc="left")
    _name_columns(below, names)
    for axes in (above, below):
        _finish(axes, "y")
    return figure


def _width(names: Sequence[str]) -> float:
    return min(max(1.5 + 0.17 * len(names), 5.5), _WIDEST)


def _name_columns(axes: Axes, names: Sequence[str]) -> None:
    size = min(9, 60 * _width(names) / len(names))
    axes.set_xticks(range(len(names)), map(shorten, names), rotation=90 if len(names) > 4 else 0, fontsize=size)
    axes.set_xlim(-0.7, len(names) - 0.3)


def _finish(axes: Axes, grid: str) -> None:
    (axes.xaxis if grid == "x" else axes.yaxis).grid(color=_GRID)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    if labels := axes.get_legend_handles_labels()[1]:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=len(labels), frameon=False, borderaxespad=0.2)
