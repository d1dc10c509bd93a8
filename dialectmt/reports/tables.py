"""A table of results as TSV, Markdown and LaTeX, beside its figure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from dialectmt.files import write_lines, write_table
from dialectmt.reports.figures import save_figure

_NUMBER = re.compile(r"[-+]?\d[\d.,]*(e[-+]?\d+)?[%*]*")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$#]")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # after a row's \\ these would be its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


@dataclass
class ResultTable:
    columns: Sequence[str]  # distinct
    rows: Sequence[Sequence[object]]  # None is an empty cell
    caption: str = ""
    decimals: int = 3

    def cells(self) -> list[list[str]]:
        return [[self._text(value) for value in row] for row in self.rows]

    def is_numeric(self) -> list[bool]:
        cells = self.cells()
        return [all(_NUMBER.fullmatch(row[at] or "0") for row in cells) for at in range(len(self.columns))]

    def _text(self, value: object) -> str:
        if isinstance(value, float):
            return f"{value:z.{self.decimals}f}"
        return "" if value is None else str(value)


@dataclass
class Result:
    table: ResultTable
    figure: Figure
    details: ResultTable | None = None  # the rows behind the table

    def save(self, stem: str | Path) -> None:
        save_table(self.table, stem)
        save_figure(self.figure, stem)
        if self.details:
            save_table(self.details, f"{stem}_details")


def save_table(table: ResultTable, stem: str | Path) -> None:
    """Write `stem`.tsv, `stem`.md and `stem`.tex."""
    write_table(f"{stem}.tsv", table.columns, (dict(zip(table.columns, row, strict=True)) for row in table.cells()))
    write_lines(f"{stem}.md", markdown_lines(table))
    write_lines(f"{stem}.tex", latex_lines(table))


def markdown_lines(table: ResultTable) -> Iterator[str]:
    header, *rows = ([_markdown(cell) for cell in row] for row in [table.columns, *table.cells()])
    for row in [header, ["---:" if numeric else "---" for numeric in table.is_numeric()], *rows]:
        yield f"| {' | '.join(row)} |"
    if table.caption:
        yield from ("", _markdown(table.caption))


def latex_lines(table: ResultTable) -> Iterator[str]:
    header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in [table.columns, *table.cells()])
    alignment = "".join("r" if numeric else "l" for numeric in table.is_numeric())
    yield r"% Needs \usepackage{booktabs}; Japanese text needs LuaLaTeX with luatexja, or upLaTeX."
    yield from (r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule")
    yield from (*rows, r"\bottomrule", r"\end{tabular}")
    if table.caption:
        yield rf"\caption{{{_latex(table.caption)}}}"
    yield r"\end{table}"


def _markdown(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)
