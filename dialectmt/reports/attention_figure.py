"""Attention as heat maps, one for each chunk, since a chunk attends only to itself and the labels."""

import textwrap
from collections.abc import Callable, Sequence

from matplotlib.figure import Figure

from dialectmt.pipeline.attention import Attention
from dialectmt.reports.figures import new_figure
from dialectmt.reports.labels import shorten, text_width

# Inches.
_CELL, _LEFT, _GAP, _LINE, _SCALE, _WIDTH = 0.3, 0.55, 0.2, 0.25, 0.9, 10.0
_SIZE = 9


def attention_figure(attention: Attention, spell: Callable[[str], str] = str) -> Figure:
    """What is read runs across and what is written runs down. `spell` rewrites the tokens, say as romaji."""
    across = [
        [f"<{shorten(name)}>" if is_label else _visible(spell(name)) for name, is_label in chunk.inputs]
        for chunk in attention.chunks
    ]
    top = 0.15 + max(text_width(name, _SIZE) for names in across for name in names) / 72
    title = [*textwrap.wrap(attention.text, 70), *textwrap.wrap(f"→ {attention.translation}", 70)]
    start = 0.25 + _LINE * len(title) + top
    corners, width, height = _flow([chunk.weights.shape for chunk in attention.chunks], start, top)
    width = max(width + _SCALE, 0.4 + max(text_width(line, 11) for line in title) / 72)
    figure = new_figure(width, height)
    figure.set_layout_engine(None)
    figure.text(0.2 / width, 1 - 0.15 / height, "\n".join(title), size=11, va="top", linespacing=1.5)

    for chunk, names, (x, y) in zip(attention.chunks, across, corners, strict=True):
        tall, wide = (_CELL * size for size in chunk.weights.shape)
        axes = figure.add_axes((x / width, 1 - (y + tall) / height, wide / width, tall / height))
        image = axes.imshow(chunk.weights, cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="none")
        axes.set_xticks(range(len(names)), names)
        axes.set_yticks(range(len(chunk.outputs) + 1), [*(_visible(spell(name)) for name in chunk.outputs), "<end>"])
        axes.tick_params(length=0, labelsize=_SIZE, labeltop=True, labelbottom=False)
        for label, name in zip(axes.get_xticklabels(), names, strict=True):
            label.set_rotation(90 if text_width(name, _SIZE) > 72 * _CELL else 0)
    tall = min(1.5, height - start - _GAP)
    scale = figure.add_axes((1 - 0.75 / width, 1 - (start + tall) / height, 0.12 / width, tall / height))
    figure.colorbar(image, scale, ticks=[0, 0.5, 1]).set_label("attention", size=_SIZE)
    scale.tick_params(labelsize=8)
    return figure


def _flow(
    shapes: Sequence[tuple[int, ...]], start: float, top: float
) -> tuple[list[tuple[float, float]], float, float]:
    """Sets the panels like words on a page. Returns their top left corners, and the page's width and height."""
    corners, x, y, width, bottom = [], 0.0, start, 0.0, 0.0
    for rows, columns in shapes:
        if x and x + _LEFT + _CELL * columns > _WIDTH:
            x, y = 0.0, bottom + top
        corners.append((x + _LEFT, y))
        x += _LEFT + _CELL * columns + _GAP
        width, bottom = max(width, x), max(bottom, y + _CELL * rows + _GAP)
    return corners, width, bottom


def _visible(token: str) -> str:
    return token.replace(" ", "␣")
