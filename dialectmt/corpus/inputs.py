"""The `input` of a command: a table or plain text, streamed."""

import logging
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

from dialectmt.corpus.columns import find_column, has_column, known_headers, require_column
from dialectmt.corpus.formats.cojads import marks_of
from dialectmt.corpus.formats.furusato import TURN_START, is_furusato
from dialectmt.corpus.marks import FURUSATO, Convention, choose_convention, strip_marks
from dialectmt.corpus.options import ReadOptions
from dialectmt.errors import UserError
from dialectmt.files import Table, display, fold, is_table, open_tables, read_lines
from dialectmt.files.reading import join_sheets
from dialectmt.files.table import SheetRows

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Record:
    text: str  # without transcription marks
    dialect: str | None
    cells: dict[str, str]  # the row as it was written; empty for plain text
    origin: str


@dataclass
class Input:
    columns: list[str] | None  # None for plain text
    records: Iterator[Record]
    path: str | Path
    has_more: bool  # whether the file holds what results leave out: plain lines or a title
    sheets: Sequence[SheetRows] = ()  # of a workbook


def open_input(path: str | Path, options: ReadOptions | None = None, role: str = "text") -> Input:
    """A record for each line of plain text, or for each row of a table with its text from the column of `role`."""
    options = options or ReadOptions()
    if is_table(path):
        table, records = _open_rows(path, options, role)
        columns, own_marks = table.columns, marks_of(table.columns)
        has_more, sheets = table.has_title, table.sheet_rows
    else:
        if str(path) == "-" and sys.stdin.isatty():
            log.info("No input= was given: type lines, and end with Ctrl-D (Ctrl-Z and Enter on Windows).")
        columns, own_marks = None, FURUSATO if is_furusato(Path(path), options) else ()
        has_more, sheets = True, []
        lines = enumerate(read_lines(path, options.encoding), 1)
        records = (Record(line, None, {}, f"{display(path)}, line {number}") for number, line in lines)
    convention = choose_convention(options, own_marks)
    records = _stripped(records, convention, display(path)) if convention else records
    return Input(columns, records, path, has_more, sheets)


def given_lines(columns: Mapping[str, Sequence[str]]) -> Input:
    """A table that a program holds, by column. One of them is `text`."""
    if len({len(cells) for cells in columns.values()}) > 1:
        sizes = " and ".join(f"{len(cells)} values of {name}" for name, cells in columns.items())
        raise UserError(f"There are {sizes}. Give one for each line.")
    rows = (dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True))
    records = (Record(row["text"], None, row, f"line {number}") for number, row in enumerate(rows, 1))
    return Input(list(columns), records, "the given lines", has_more=False)


def _open_rows(path: str | Path, options: ReadOptions, role: str) -> tuple[Table, Iterator[Record]]:
    """Of a workbook, the sheets that have a column of `role`, whatever each calls it."""
    sheets = open_tables(path, options.encoding, headers=known_headers(options))
    having = [sheet for sheet in sheets if has_column(sheet.columns, role, options)] or sheets[:1]
    own = {sheet.sheet or "": fold(require_column(sheet, role, options)) for sheet in having}
    table = join_sheets(sheets, having)
    texts = {sheet: next(name for name in table.columns if fold(name) == column) for sheet, column in own.items()}
    sheet_column = table.columns[-1] if table.is_joined else ""
    label = find_column(table.columns, "dialect", options)
    label = label if label and label not in texts.values() else sheet_column

    def record(cells: dict[str, str], origin: str) -> Record:
        text = texts[cells.get(sheet_column) or table.sheet or ""]
        return Record(cells[text], cells.get(label, "").strip() or None, cells, origin)

    return table, starmap(record, table.rows)


def _stripped(records: Iterator[Record], convention: Convention, name: str) -> Iterator[Record]:
    stripped: Counter[str] = Counter()
    for record in records:
        turn = TURN_START.match(record.text) if convention is FURUSATO else None
        record.text = strip_marks(record.text[turn.end() if turn else 0 :], convention, stripped)
        yield record
    if stripped:
        log.info("%s: stripped %s", name, ", ".join(f"{kind} ({count})" for kind, count in stripped.most_common()))
