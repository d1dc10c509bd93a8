"""The ground that every map is drawn on."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path

from dialectmt.dialectometry.geography import Places
from dialectmt.ragged import Floats
from dialectmt.reports.atlas.map_layout import Panel, lay_out
from dialectmt.reports.figures import new_figure
from dialectmt.reports.labels import label_points, text_width

_SEA, _LAND, _COAST = "#EAF1F6", "#FBFAF6", "#A4ABB0"
_KEY_HEIGHT = 52.0  # points under the map, for a legend or a colour bar
_KM_PER_DEGREE = 111.2


class BaseMap:
    def __init__(self, places: Places, names: Sequence[str]) -> None:
        self.layout = lay_out(places)
        self.names = names

    def new(self) -> tuple[Figure, Axes]:
        """A full-sized map whose data coordinates are points."""
        width, height = self.layout.size
        figure = new_figure(width / 72, (height + _KEY_HEIGHT) / 72)
        figure.set_layout_engine(None)
        key = _KEY_HEIGHT / (height + _KEY_HEIGHT)
        axes = figure.add_axes((0, key, 1, 1 - key))
        self._draw_ground(axes, self._fine_land)
        moved = np.linalg.norm(self.layout.points - self.layout.exact, axis=1) > self.layout.radius
        stems = np.stack([self.layout.exact, self.layout.points], axis=1)[moved]
        axes.add_collection(LineCollection(list(stems), colors="#222222", linewidths=0.5, zorder=3))
        for panel in self.layout.panels:
            self._draw_margin_notes(axes, panel)
        return figure, axes

    def key_axes(self, figure: Figure) -> Axes:
        height = self.layout.size[1] + _KEY_HEIGHT
        return figure.add_axes((0.2, 34 / height, 0.6, 9 / height), gid="key")

    def draw_small(self, axes: Axes) -> None:
        self._draw_ground(axes, self._coarse_land)
        axes.set_aspect("equal")

    def label(self, axes: Axes, only: Sequence[int] | None = None) -> None:
        names = [name if only is None or index in only else "" for index, name in enumerate(self.names)]
        notes = np.array([box for panel in self.layout.panels for box in self._reserved(panel)])
        label_points(axes, self.layout.points, names, self.layout.radius, 8 if len(names) < 80 else 7, notes)

    @cached_property
    def _fine_land(self) -> list[Path]:
        return [self._land(panel, step=0.8) for panel in self.layout.panels]

    @cached_property
    def _coarse_land(self) -> list[Path]:
        return [self._land(panel, step=4) for panel in self.layout.panels]

    @staticmethod
    def _land(panel: Panel, step: float) -> Path:
        return Path.make_compound_path(*(Path(np.vstack([ring, ring[:1]]), closed=True) for ring in panel.land(step)))

    def _draw_ground(self, axes: Axes, land: list[Path]) -> None:
        axes.set(xlim=(0, self.layout.size[0]), ylim=(0, self.layout.size[1]))
        axes.set_axis_off()
        for panel, outline in zip(self.layout.panels, land, strict=True):
            left, bottom, right, top = panel.box
            sea = Rectangle((left, bottom), right - left, top - bottom, fc=_SEA, zorder=1)
            axes.add_artist(sea)
            axes.add_artist(PathPatch(outline, fc=_LAND, ec=_COAST, lw=0.4, zorder=1)).set_clip_path(sea)
            axes.add_artist(Rectangle(sea.xy, right - left, top - bottom, fill=False, ec="#777777", lw=0.8, zorder=1))

    def _draw_margin_notes(self, axes: Axes, panel: Panel) -> None:
        left, bottom, right, top = panel.box
        axes.text(left + 6, top - 6, panel.title, size=9, style="italic", va="top", color="#444444")
        room = min(70, (right - left) / 4) / panel.scale * _KM_PER_DEGREE
        kilometres = max(step * 10**power for power in range(5) for step in (1, 2, 5) if step * 10**power <= room)
        length = kilometres / _KM_PER_DEGREE * panel.scale
        axes.plot([right - 8 - length, right - 8], [bottom + 7] * 2, color="#444444", lw=1.2, solid_capstyle="butt")
        axes.text(right - 8, bottom + 10, f"{kilometres} km", size=7, ha="right", color="#444444")

    @staticmethod
    def _reserved(panel: Panel) -> list[Floats]:
        """The title, the scale bar, and the right and bottom edges, which a name should not straddle."""
        left, bottom, right, top = panel.box
        title = [left, top - 18, left + 8 + text_width(panel.title, 9), top]
        edges = [[right, bottom, right, top], [left, bottom, right, bottom]]
        return list(np.array([title, [right - 80, bottom, right, bottom + 19], *edges]))
