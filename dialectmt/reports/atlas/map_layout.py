"""Where land and sites lie on the page, in points. Ryukyu gets enlarged insets, and crowded sites are eased apart."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from dialectmt.dialectometry.distances import without_self
from dialectmt.dialectometry.geography import Places
from dialectmt.ragged import Floats, Mask

_PAGE = np.array([640.0, 716.0])
_MARGIN = 55.0
_MIN_DEGREES = 1.5
# West, south, east, north; then the part of the page, over the Sea of Japan, that the inset takes.
_ISLAND_GROUPS = {
    "Amami and Okinawa": ((126.5, 25.7, 130.2, 28.8), (0, 0.75, 0.36, 1)),
    "Miyako and Yaeyama": ((122.8, 23.9, 125.6, 25.1), (0, 0.54, 0.55, 0.75)),
}
_ENDS_OF_JAPAN = ((129.0, 30.8), (145.5, 45.3))
_MAINLAND = (128.0, 30.0, 146.5, 46.0)


@dataclass(frozen=True)
class Panel:
    """A sinusoidal projection about the panel's middle: areas are true, and shapes nearly so across a country."""

    title: str
    box: Floats  # left, bottom, right, top
    middle: Floats  # longitude, latitude
    scale: float  # points per degree of latitude
    origin: Floats  # where the middle lies on the page

    @classmethod
    def around(cls, title: str, box: Floats, degrees: Floats, margin: float) -> "Panel":
        middle, low, high = _bounds(degrees)
        scale = float(((box[2:] - box[:2] - 2 * margin) / np.maximum(high - low, _MIN_DEGREES)).min())
        return cls(title, box, middle, scale, (box[:2] + box[2:] - (low + high) * scale) / 2)

    def project(self, degrees: Floats) -> Floats:
        return _sinusoidal(degrees, self.middle) * self.scale + self.origin

    def land(self, step: float) -> list[Floats]:
        """Outlines pressed into the box, without detail finer than `step` points."""
        outlines = []
        for ring in _coastlines():
            turns = np.round((self.middle[0] - ring[:, 0].mean()) / 360)
            points = self.project(ring + np.array([360 * turns, 0])).clip(self.box[:2] - 3, self.box[2:] + 3)
            if np.ptp(points, axis=0).min() > step / 2:
                cells = np.round(points / step)
                points = points[(cells != np.roll(cells, 1, 0)).any(axis=1)]
                # Of a run along one edge of the box, only the ends matter.
                along_edge = ((points == np.roll(points, 1, 0)) & (points == np.roll(points, -1, 0))).any(axis=1)
                outlines.append(points[~along_edge].round(1))
        return [outline for outline in outlines if len(outline) > 2]


@dataclass(frozen=True)
class MapLayout:
    size: Floats
    panels: list[Panel]
    panel_of: list[int]  # per located site
    exact: Floats
    points: Floats  # where the markers are drawn
    radius: float


def lay_out(places: Places) -> MapLayout:
    # Longitudes run on from the sites' mean, so that the date line parts nothing.
    middle = np.degrees(np.angle(np.exp(1j * np.radians(places.longitudes)).sum()))
    degrees = np.column_stack([(places.longitudes - middle + 180) % 360 - 180 + middle, places.latitudes])
    groups = {title: found for title, (box, _) in _ISLAND_GROUPS.items() if (found := _within(degrees, box)).any()}
    on_islands = np.sum([np.zeros(len(degrees)), *groups.values()], axis=0) > 0
    panel_of = np.zeros(len(degrees), dtype=int)
    if on_islands.any() and not on_islands.all() and _within(degrees[~on_islands], _MAINLAND).all():
        size = _PAGE
        japan = np.vstack([_ENDS_OF_JAPAN, degrees[~on_islands]])
        panels = [Panel.around("", np.array([0, 0, *size]), japan, margin=22)]
        for title, found in groups.items():
            bounds, corner = _ISLAND_GROUPS[title]
            panel_of[found] = len(panels)
            panels.append(Panel.around(title, np.tile(size, 2) * corner, np.reshape(bounds, (2, 2)), margin=10))
    else:
        _, low, high = _bounds(degrees)
        reach = np.maximum(high - low, _MIN_DEGREES)
        largest = _PAGE * (1.3 if len(places) > 80 else 1)
        size = np.maximum(reach * ((largest - 2 * _MARGIN) / reach).min() + 2 * _MARGIN, 0.65 * _PAGE.min())
        panels = [Panel.around("", np.array([0, 0, *size]), degrees, _MARGIN)]
    exact = np.array([panels[panel].project(site[None])[0] for panel, site in zip(panel_of, degrees, strict=True)])
    radius = float(np.clip(size.max() / 14 / np.sqrt(len(places)), 4, 7.5))
    return MapLayout(size, panels, panel_of.tolist(), exact, _ease_apart(exact, 2 * radius + 1), radius)


def _ease_apart(exact: Floats, spacing: float) -> Floats:
    turn = np.arange(len(exact))  # a tiny offset gives sites with equal coordinates a direction to part in
    points: Floats = exact + 0.01 * np.column_stack([np.cos(turn), np.sin(turn)])
    for _ in range(60):
        offsets = points[:, None] - points
        gaps = without_self(np.linalg.norm(offsets, axis=-1)).clip(min=1e-9)
        if gaps.min() > 0.98 * spacing:
            break
        points += (offsets * ((spacing - gaps).clip(min=0) / gaps)[..., None]).sum(axis=1) * 0.4
    return points


def _bounds(degrees: Floats) -> tuple[Floats, Floats, Floats]:
    """The middle of some places, and the corners of their projection about it."""
    middle = (degrees.min(axis=0) + degrees.max(axis=0)) / 2
    projected = _sinusoidal(degrees, middle)
    return middle, projected.min(axis=0), projected.max(axis=0)


def _sinusoidal(degrees: Floats, middle: Floats) -> Floats:
    offsets = degrees - middle
    return np.column_stack([offsets[:, 0] * np.cos(np.radians(degrees[:, 1])), offsets[:, 1]])


def _within(degrees: Floats, box: tuple[float, float, float, float]) -> Mask:
    return np.asarray(((degrees >= box[:2]) & (degrees <= box[2:])).all(axis=1))


@cache
def _coastlines() -> list[Floats]:
    stored = json.loads(gzip.decompress((files(__package__) / "coastlines.json.gz").read_bytes()))
    return [np.reshape(ring, (-1, 2)).cumsum(axis=0) / stored["steps_per_degree"] for ring in stored["rings"]]
