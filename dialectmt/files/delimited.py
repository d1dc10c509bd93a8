"""TSV and CSV."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from dialectmt.files.jsonl import as_text
from dialectmt.files.lines import read_lines
from dialectmt.files.paths import display, extension
from dialectmt.files.quoting import split_rows
from dialectmt.files.table import TITLE_ROWS, NumberedCells, Table, build_table, count_known, filled, find_header

# A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"(?![-+]\d+(\.\d+)?([eE][-+]?\d+)?\Z)'*\s*[=+\-@].", re.DOTALL)
_BREAKS_TSV = re.compile("[\t\n\r]")


def read_delimited(path: str | Path, encoding: str | None, headers: Collection[str]) -> list[Table]:
    is_csv = extension(path) == ".csv"
    lines = read_lines(path, encoding)
    head = list(islice(lines, 2 * TITLE_ROWS))
    if head and (declared := re.fullmatch("sep=([,;\t|])", head[0])):  # Excel's way to name the separator
        separator, head[0] = declared[1], ""
    else:
        candidates = ",;\t|" if is_csv else "\t,;"
        separator = max(candidates, key=lambda each: _fit(head, each, headers, trusted=is_csv or each == "\t"))
    rows = split_rows(chain(head, lines), separator)
    return [build_table(path, map(_unguarded, rows) if is_csv else rows, headers, f"{display(path)}, line ")]


def _fit(lines: list[str], separator: str, headers: Collection[str], trusted: bool) -> tuple[int, float]:
    """How well a separator explains the first lines: the known headers it yields, then how even the rows are."""
    rows = [cells for _, cells in split_rows(lines, separator) if filled(cells)]
    if not rows:
        return 0, 0
    rows = rows[find_header(rows, headers) :]
    known, width = count_known(rows[0], headers), len(rows[0])
    if not trusted:
        return known if known > 1 else 0, 0
    if width == 1:
        return known, 0.5
    return known, sum(len(cells) == width for cells in rows) / len(rows)


def _unguarded(row: NumberedCells) -> NumberedCells:
    number, cells = row
    return number, [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell, 1) else cell for cell in cells]


def tsv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for values in rows:
        cells = map(as_text, values)
        yield "\t".join('"' + cell.replace('"', '""') + '"' if _BREAKS_TSV.search(cell) else cell for cell in cells)


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    start = "\ufeff"  # without a byte-order mark, Excel reads UTF-8 as the local code page
    for values in rows:
        line = io.StringIO()
        csv.writer(line).writerow("'" + cell if _FORMULA.match(cell) else cell for cell in map(as_text, values))
        yield start + line.getvalue().removesuffix("\r\n")
        start = ""
