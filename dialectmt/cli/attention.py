"""Translate one line and draw the network's attention: a heat map for each chunk, label tokens included.

  dialectmt attention run=runs/demo text=ほんまに知らんかったわ。 source=osaka output=attention.png

source  The dialect of the text; auto identifies it.
target  standard, or a dialect if the source is the standard.
output  A .png, .svg or .pdf file; a name without an extension gives both PNG and SVG. A table gets the weights.
script  kana or romaji, for the axes.
"""

from dataclasses import dataclass

from dialectmt.errors import UserError, check_choice
from dialectmt.files import extension, is_stream, is_table, local, write_lines, write_table
from dialectmt.pipeline.run_folder import model_folder
from dialectmt.text.romaji import to_romaji

COLUMNS = ["chunk", "step", "output", "place", "input", "is_label", "weight"]


@dataclass(kw_only=True)
class Config:
    run: str
    text: str
    source: str = "auto"
    target: str = "standard"
    output: str = "attention.png"
    script: str = "kana"
    device: str = "auto"


def run(config: Config) -> None:
    output = config.output
    check_choice("script", config.script, ("kana", "romaji"))
    model_folder(config.run)  # a wrong folder is refused before torch loads
    from dialectmt.pipeline.attention import attention
    from dialectmt.reports.attention_figure import FORMATS, attention_figure, save_attention

    is_folder = local(output).is_dir() or output.endswith("/")
    if is_folder:
        output = str(local(output) / "attention")
    elif is_stream(output) or not (is_table(output) or extension(output) in ("", *FORMATS)):
        raise UserError(f"output={output}: name a {', '.join(FORMATS)} file, or a table for the weights.")
    found = attention(config.run, config.text, config.source, config.target, config.device)
    if is_table(output):
        rows = (
            dict(zip(COLUMNS, (number, step, written, place, *read, round(weight, 6)), strict=True))
            for number, chunk in enumerate(found.chunks, 1)
            for step, (written, weights) in enumerate(zip([*chunk.outputs, "<end>"], chunk.weights, strict=True), 1)
            for place, (read, weight) in enumerate(zip(chunk.inputs, weights.tolist(), strict=True), 1)
        )
        write_table(output, COLUMNS, rows)
    else:
        save_attention(attention_figure(found, _romaji if config.script == "romaji" else str), output)
    write_lines("-", [found.translation])


def _romaji(token: str) -> str:
    """Alone, the two marks of length have no sound; phonologists write them Q and R."""
    return {"っ": "Q", "ー": "R"}.get(token) or to_romaji(token) or token
