"""Translations one below another, with what differs from the reference in colour."""

from collections.abc import Mapping
from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from rapidfuzz.distance import Levenshtein

from dialectmt.reports.figures import PALETTE, new_figure
from dialectmt.reports.labels import shorten, text_width
from dialectmt.text.kana import to_hiragana

_SIZE, _ROW, _NAMES = 10, 0.24, 2.1  # points, inches, inches
_LONGEST = 70
_WRONG = PALETTE[5]


def examples_figure(blocks: Mapping[str, Mapping[str, str]], reference: str) -> Figure:
    """Each block has a title and named lines, one of which is named `reference`."""
    widest = max(text_width(_cut(text) or " ", _SIZE) for lines in blocks.values() for text in lines.values())
    width, rows = _NAMES + max(widest / 68, 3.5) + 0.3, sum(len(lines) + 1.6 for lines in blocks.values()) + 1
    figure = new_figure(width, _ROW * rows)
    figure.set_layout_engine(None)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-0.15, width - 0.15), ylim=(rows, 0))
    axes.set_axis_off()
    row = 1.0
    for title, lines in blocks.items():
        axes.text(0, row, shorten(title), size=_SIZE + 1)
        axes.hlines(row + 0.25, 0, width - 0.3, color="black", linewidth=0.6)
        for name, text in lines.items():
            row += 1
            axes.text(0, row, name, size=_SIZE - 1, color="#555555")
            _write(axes, row, _cut(text), _wrong_places(text, lines[reference]))
        row += 1.6
    axes.text(
        0, rows - 0.5, "Coloured: differs from the reference, or letters are missing after it.", size=8, color=_WRONG
    )
    return figure


def _write(axes: Axes, row: float, text: str, wrong: set[int]) -> None:
    """Each run starts where it would in the whole line. A bar at the end makes trailing spaces count."""
    for is_wrong, run in groupby(range(len(text)), wrong.__contains__):
        places = list(run)
        offset = text_width(f"|{text[: places[0]]}|", _SIZE) - text_width("||", _SIZE)
        colour = _WRONG if is_wrong else "black"
        axes.text(_NAMES + offset / 72, row, text[places[0] : places[-1] + 1], size=_SIZE, color=colour)


def _wrong_places(text: str, reference: str) -> set[int]:
    places = [place for place, character in enumerate(text) if character.isalnum()]
    own, wanted = (to_hiragana("".join(filter(str.isalnum, line))) for line in (text, reference))
    edits = Levenshtein.editops(own, wanted) if places else ()
    return {places[max(edit.src_pos - (edit.tag == "insert"), 0)] for edit in edits}


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
