"""Naming the points of a figure so that no name covers another, or a point."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from dialectmt.ragged import Floats, Mask
from dialectmt.reports.figures import FONTS

MAX_LABEL_CHARACTERS = 28
_MAX_LABELS = 200  # more would bury the points
_GAPS = (0.5, 6, 11, 17, 24, 32, 42, 55)  # points between a marker and its name; the nearest free place wins
_ANGLES = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240, 15, 165, 345, 195])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_CLEARANCE = 6  # a name without a leader keeps this far from other markers, or it could be read as theirs
_ALONG_LEADER = np.linspace(0.1, 0.9, 9)[:, None, None]


def shorten(name: str) -> str:
    name = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    return name if len(name) <= MAX_LABEL_CHARACTERS else name[: MAX_LABEL_CHARACTERS - 1] + "…"


@cache
def text_width(text: str, size: float) -> float:
    """In points."""
    font = FontProperties(family=FONTS, size=size)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def label_points(
    axes: Axes, points: Floats, names: Sequence[str], radius: float, size: float = 7.5, avoid: Floats | None = None
) -> None:
    """Call this last: it fixes the layout. An empty name, or one that finds no room, is not written.

    `radius` is that of the markers, in points; `avoid` holds boxes (left, bottom, right, top) in data coordinates.
    """
    if sum(map(bool, names)) > _MAX_LABELS:
        return
    figure = axes.figure.figure
    if figure.get_layout_engine() is not None:
        figure.draw_without_rendering()
        figure.set_layout_engine(None)
    to_points = axes.transData + figure.dpi_scale_trans.inverted()
    centres = to_points.transform(points) * 72
    frame = np.array(axes.bbox.extents) * 72 / figure.dpi
    markers = np.hstack([centres - radius, centres + radius])
    taken = np.zeros((0, 4)) if avoid is None else to_points.transform(avoid.reshape(-1, 2)).reshape(-1, 4) * 72
    crowding = np.exp(-np.linalg.norm(centres[:, None] - centres, axis=-1) / 30).sum(axis=1)
    leaders = []
    for index in np.argsort(-crowding, kind="stable"):
        name = shorten(names[index])
        if not name:
            continue
        half = np.array([text_width(name, size) / 2 + 1.2, size * 0.6])
        others = np.delete(markers, index, axis=0)
        if found := _free_place(centres[index], half, radius, others, taken, frame):
            middle, leader = found
            taken = np.vstack([taken, np.hstack([middle - half, middle + half])])
            x, y = to_points.inverted().transform(middle / 72)
            axes.text(x, y, name, size=size, ha="center", va="center_baseline", zorder=6, in_layout=False)
            if leader is not None:
                leaders.append(to_points.inverted().transform(leader / 72))
                along = leader[0] + (leader[1] - leader[0]) * _ALONG_LEADER[:, 0]
                taken = np.vstack([taken, np.hstack([along, along])])
    axes.add_collection(LineCollection(leaders, colors="#666666", linewidths=0.4, zorder=5), autolim=False)


def _free_place(
    centre: Floats, half: Floats, radius: float, markers: Floats, taken: Floats, frame: Floats
) -> tuple[Floats, Floats | None] | None:
    """The middle of the label, and the line that leads to it unless it is plain whose it is."""
    reach = radius + _GAPS[-1] + 2 * half
    markers, taken = (boxes[_overlap(centre - reach, centre + reach, boxes)] for boxes in (markers, taken))
    outwards = _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True)
    starts = centre + _DIRECTIONS * radius
    for gap in _GAPS:
        ends = centre + outwards * radius + _DIRECTIONS * gap
        middles = ends + half * outwards
        low, high = middles - half, middles + half
        along = starts + (ends - starts) * _ALONG_LEADER
        free = (low >= frame[:2]).all(axis=1) & (high <= frame[2:]).all(axis=1)
        free &= ~_overlap(low, high, taken).any(axis=1) & ~_overlap(along, along, taken).any(axis=(0, 2))
        clearance = _CLEARANCE if gap == _GAPS[0] else 1
        free &= ~_overlap(low - clearance, high + clearance, markers).any(axis=1)
        if free.any():
            crossings = _overlap(along, along, markers).sum(axis=(0, 2))
            best = int(np.argmin(np.where(free, crossings, np.inf)))
            return middles[best], np.array([starts[best], ends[best]]) if gap > _GAPS[0] else None
    return None


def _overlap(low: Floats, high: Floats, boxes: Floats) -> Mask:
    return np.asarray(((low[..., None, :] < boxes[:, 2:]) & (high[..., None, :] > boxes[:, :2])).all(axis=-1))
