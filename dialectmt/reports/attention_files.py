"""Attention as a file: a figure, or a table of the weights."""

from pathlib import Path

from dialectmt.errors import UserError
from dialectmt.files import extension, is_stream, is_table, local, write_table
from dialectmt.pipeline.attention import Attention
from dialectmt.reports.attention_figure import attention_figure
from dialectmt.reports.figures import FORMATS, save_as, save_figure
from dialectmt.text.romaji import to_romaji

_COLUMNS = ["chunk", "step", "output", "place", "input", "is_label", "weight"]
_DPI = 200


def attention_file(output: str | Path) -> Path:
    if local(output).is_dir() or str(output).endswith("/"):
        return local(output) / "attention"
    if is_stream(output) or not (is_table(output) or extension(output) in ("", *FORMATS)):
        raise UserError(f"output={output}: name a {', '.join(FORMATS)} file, or a table for the weights.")
    return Path(output)


def write_attention(found: Attention, file: Path, script: str) -> None:
    """In the format of the extension; without one, as both SVG and PNG."""
    if is_table(file):
        rows = (
            dict(zip(_COLUMNS, (number, step, written, place, *read, round(weight, 6)), strict=True))
            for number, chunk in enumerate(found.chunks, 1)
            for step, (written, weights) in enumerate(zip([*chunk.outputs, "<end>"], chunk.weights, strict=True), 1)
            for place, (read, weight) in enumerate(zip(chunk.inputs, weights.tolist(), strict=True), 1)
        )
        write_table(file, _COLUMNS, rows)
        return
    save = save_as if extension(file) else save_figure
    save(attention_figure(found, _romaji if script == "romaji" else str), file, _DPI)


def _romaji(token: str) -> str:
    """Alone, the two marks of length have no sound; phonologists write them Q and R."""
    return {"っ": "Q", "ー": "R"}.get(token) or to_romaji(token) or token
