"""Opening a table in the format that its extension names."""

import logging
from collections.abc import Collection, Iterator
from pathlib import Path

from dialectmt.files.delimited import read_delimited
from dialectmt.files.jsonl import read_jsonl
from dialectmt.files.paths import extension
from dialectmt.files.table import Row, Table, count_known, fold, unique_columns

log = logging.getLogger(__name__)

SHEET_COLUMN = "sheet"


def open_tables(path: str | Path, encoding: str | None = None, *, headers: Collection[str] = ()) -> list[Table]:
    """The tables in a file: one for each sheet of a workbook, else just one. Other extensions are read as TSV."""
    if extension(path) == ".xlsx":
        from dialectmt.files.workbooks.reading import read_xlsx

        return read_xlsx(path, encoding, headers)
    return (read_jsonl if extension(path) == ".jsonl" else read_delimited)(path, encoding, headers)


def open_table(path: str | Path, encoding: str | None = None, *, headers: Collection[str] = ()) -> Table:
    """A file as one table. `headers` are names to be expected, which help to find the header under a title.

    The sheets of a workbook follow one another, each row with its sheet's name in a last column.
    """
    sheets = open_tables(path, encoding, headers=headers)
    return join_sheets(sheets, [table for table in sheets if count_known(table.columns, headers)] or sheets)


def join_sheets(sheets: list[Table], tables: list[Table]) -> Table:
    """The chosen `tables` among a file's `sheets`, as one."""
    for table in sheets:
        if table not in tables:
            log.warning("%s is passed over: it lacks the expected headers", table.place)
    if len(tables) == 1:
        return tables[0]
    columns: dict[tuple[str, int], str] = {}
    renamed = [_shared_names(table.columns, columns) for table in tables]
    names = [*columns.values(), unique_columns([*columns.values(), SHEET_COLUMN])[-1]]
    places = [place for table in tables for place in table.sheet_rows]
    return Table(tables[0].path, names, _joined(tables, renamed, names), is_joined=True, sheet_rows=places)


def _shared_names(own: list[str], shared: dict[tuple[str, int], str]) -> list[str]:
    """A sheet's columns as the first sheet to have them spelt them."""
    folded = [fold(column) for column in own]
    return [shared.setdefault((key, folded[:index].count(key)), own[index]) for index, key in enumerate(folded)]


def _joined(tables: list[Table], renamed: list[list[str]], columns: list[str]) -> Iterator[Row]:
    for table, names in zip(tables, renamed, strict=True):
        blank = dict.fromkeys(columns, "") | {columns[-1]: table.sheet or ""}
        for cells, origin in table.rows:
            yield Row(blank | dict(zip(names, cells.values(), strict=True)), origin)
