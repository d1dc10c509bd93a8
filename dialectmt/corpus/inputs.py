"""The `input` of a command: a table or plain text, streamed."""

import logging
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from dialectmt.corpus.columns import find_column, known_headers, require_column
from dialectmt.corpus.formats.cojads import marks_of
from dialectmt.corpus.formats.furusato import TURN_START, is_furusato
from dialectmt.corpus.marks import FURUSATO, Convention, choose_convention, strip_marks
from dialectmt.corpus.options import ReadOptions
from dialectmt.errors import UserError
from dialectmt.files import (
    SHEET_COLUMN,
    Table,
    atomic_file,
    display,
    extension,
    is_stream,
    is_table,
    local,
    open_table,
    read_lines,
    write_lines,
    write_table,
)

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
    has_more: bool  # whether the file holds what results leave out: plain lines, a title, formulas and styles


def open_input(path: str | Path, options: ReadOptions | None = None, role: str = "text") -> Input:
    """A record for each line of plain text, or for each row of a table with its text from the column of `role`."""
    options = options or ReadOptions()
    if is_table(path):
        table = open_table(path, options.encoding, headers=known_headers(options))
        columns, own_marks = table.columns, marks_of(table.columns)
        has_more = table.has_title or extension(path) == ".xlsx"
        records = _rows(table, require_column(table, role, options), options)
    else:
        columns, own_marks = None, FURUSATO if is_furusato(Path(path), options) else ()
        has_more = True
        lines = enumerate(read_lines(path, options.encoding), 1)
        records = (Record(line, None, {}, f"{display(path)}, line {number}") for number, line in lines)
    convention = choose_convention(options, own_marks)
    return Input(columns, _stripped(records, convention, display(path)) if convention else records, path, has_more)


def given_lines(columns: Mapping[str, Sequence[str]]) -> Input:
    """A table that a program holds, by column. One of them is `text`."""
    if len({len(cells) for cells in columns.values()}) > 1:
        sizes = " and ".join(f"{len(cells)} values of {name}" for name, cells in columns.items())
        raise UserError(f"There are {sizes}. Give one for each line.")
    rows = (dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True))
    records = (Record(row["text"], None, row, f"line {number}") for number, row in enumerate(rows, 1))
    return Input(list(columns), records, "the given lines", has_more=False)


def write_results(
    output: str | Path, source: Input, added: Sequence[str], results: Iterable[tuple[Record, Sequence[object]]]
) -> None:
    """Each record's row with the `added` columns or, where the output is plain text, just the first of these."""
    if source.has_more and _same_file(output, source.path):
        _keep_copy(local(source.path))
    if not is_table(output) and (source.columns is None or not is_stream(output)):
        write_lines(output, (str(values[0]) for _, values in results))
        return
    columns = list(source.columns or ["text"])
    for name in added:
        while name in columns:  # the user's column stays
            name += "_new"
        columns.append(name)
    names = columns[-len(added) :]
    rows = (
        {**(record.cells or {"text": record.text}), **dict(zip(names, values, strict=True))}
        for record, values in results
    )
    write_table(output, columns, rows)


def _same_file(output: str | Path, path: str | Path) -> bool:
    return not (is_stream(output) or is_stream(path)) and local(output).exists() and local(output).samefile(local(path))


def _keep_copy(file: Path) -> None:
    copy = next(
        name for number in count(1) if not (name := file.with_name(f"original {number} of {file.name}")).exists()
    )
    with atomic_file(copy) as draft:
        shutil.copyfile(file, draft)
    log.info("%s: is both input and output, so the file as it was is kept as %s", file, copy.name)


def _rows(table: Table, text: str, options: ReadOptions) -> Iterator[Record]:
    label = find_column(table.columns, "dialect", options) or (SHEET_COLUMN if table.is_joined else "")
    return (Record(cells[text], cells.get(label, "").strip() or None, cells, origin) for cells, origin in table.rows)


def _stripped(records: Iterator[Record], convention: Convention, name: str) -> Iterator[Record]:
    stripped: Counter[str] = Counter()
    for record in records:
        turn = TURN_START.match(record.text) if convention is FURUSATO else None
        record.text = strip_marks(record.text[turn.end() if turn else 0 :], convention, stripped)
        yield record
    if stripped:
        log.info("%s: stripped %s", name, ", ".join(f"{kind} ({count})" for kind, count in stripped.most_common()))
