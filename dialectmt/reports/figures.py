"""What every figure shares: fonts, colours, and how it is saved. Nothing here touches pyplot or global settings."""

import io
from pathlib import Path
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from dialectmt.files import atomic_file, extension, write_lines

with matplotlib.rc_context():  # the import registers the font, and would also make it the whole process's default
    import matplotlib_fontja  # noqa: F401

# DejaVu has IPA and Cyrillic; whatever it lacks comes from the Japanese font.
FONTS = ["DejaVu Sans", "IPAexGothic"]
# Okabe and Ito's colour-blind-safe set, then four of Paul Tol's. Past eight, vary the marker too.
PALETTE = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#332288",
    "#882255", "#999933", "#44AA99", "#555555",
)  # fmt: skip
FORMATS = (".png", ".svg", ".pdf")
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
_SETTINGS: dict[Any, Any] = {"font.family": FONTS, "text.parse_math": False, "svg.hashsalt": "dialectmt"}
_PNG_DPI = 150


class _PlainTextFigure(Figure):
    """Draws all its text literally (`$a$` is a name, not a formula) and in `FONTS`, whenever it was added."""

    def draw(self, renderer: RendererBase) -> None:
        with matplotlib.rc_context(_SETTINGS):
            for text in self.findobj(Text):
                text.set_parse_math(False)
                text.set_fontfamily(FONTS)
            super().draw(renderer)


def new_figure(width: float = 7.0, height: float = 5.0) -> Figure:
    """An empty figure, sized in inches, that lays itself out. Add axes with `figure.subplots()`."""
    figure = _PlainTextFigure(figsize=(width, height), layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def save_figure(figure: Figure, stem: str | Path, dpi: int = _PNG_DPI) -> Markup:
    """Write `stem`.svg and `stem`.png. Returns an `<svg>` element for a page, which saves drawing the figure again."""
    svg = _svg(figure)
    write_lines(f"{stem}.svg", [svg.rstrip()])
    save_as(figure, f"{stem}.png", dpi)
    return Markup(svg[svg.index("<svg") :])


def save_as(figure: Figure, file: str | Path, dpi: int = _PNG_DPI) -> None:
    """In that one of `FORMATS` which the extension names."""
    kind = extension(file)[1:]
    if kind == "svg":
        write_lines(file, [_svg(figure).rstrip()])
        return
    # Journals refuse matplotlib's usual Type 3 fonts; 42 embeds TrueType.
    with atomic_file(file) as path, matplotlib.rc_context({**_SETTINGS, "pdf.fonttype": 42}):
        figure.savefig(path, format=kind, dpi=dpi, metadata={"CreationDate": None} if kind == "pdf" else None)


def _svg(figure: Figure) -> str:
    buffer = io.StringIO()
    # Letters become outlines, so that the reader needs no font; no date, so that equal figures give equal files.
    with matplotlib.rc_context({**_SETTINGS, "svg.fonttype": "path"}):
        figure.savefig(buffer, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return buffer.getvalue()
