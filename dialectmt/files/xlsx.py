"""Excel workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.escape import unescape

from dialectmt.errors import UserError
from dialectmt.files import limits
from dialectmt.files.jsonl import as_cell, as_text
from dialectmt.files.lines import read_blocks
from dialectmt.files.markup import check_xml
from dialectmt.files.table import NumberedCells, StandIn, Table, build_table

_EXCEL_CELL_CHARACTERS = 32_767
_EXCEL_ROWS = 1_048_576
# What XML cannot hold, and text that looks like the escape for it.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def read_xlsx(path: str | Path, encoding: str | None, headers: Collection[str]) -> list[Table]:
    """A table for each visible sheet that holds anything."""
    packed = io.BytesIO()
    for block in read_blocks(path):
        if packed.tell() > limits.XML_BYTES:
            raise limits.too_large(path, "bytes", limits.XML_BYTES)
        packed.write(block)
    try:
        _check_parts(packed, str(path))
        with warnings.catch_warnings(action="ignore"):  # they concern styles and extensions, not cells
            book = load_workbook(packed, read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            grids = {sheet.title: grid for sheet in sheets if (grid := _grid(sheet, str(path)))}
    except (UserError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise UserError(
            f"{path}: not a readable xlsx workbook ({error}). Save it from the spreadsheet as .xlsx, with no password."
        ) from error
    tables = []
    for title, grid in grids.items():
        table = build_table(path, grid, headers, f"{path}, sheet {title}, row ")
        table.sheet = title
        tables.append(table)
    return tables or [Table(path, [], iter(()))]


def _check_parts(packed: io.BytesIO, place: str) -> None:
    with zipfile.ZipFile(packed) as archive:
        # zipfile never unpacks more than a part declares, so the declared sizes can be trusted.
        if sum(part.file_size for part in archive.infolist()) > limits.XML_BYTES:
            raise limits.too_large(place, "bytes once unpacked", limits.XML_BYTES)
        for name in archive.namelist():
            if name.endswith((".xml", ".rels")):
                with archive.open(name) as part:
                    check_xml(iter(partial(part.read, 1 << 16), b""), f"{place}, {name}")


def _grid(sheet: Any, place: str) -> list[NumberedCells]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    grid, width = [], 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _EXCEL_ROWS:
            raise limits.too_large(place, "rows", _EXCEL_ROWS)
        used = max((index for index, value in enumerate(values, 1) if value not in (None, "")), default=0)
        if used:
            width = max(width, used)
            grid.append((number, [_cell(value) for value in values[:used]]))
            if width * len(grid) > limits.SHEET_CELLS:
                raise limits.too_large(place, "cells in a sheet", limits.SHEET_CELLS)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in grid]


def _cell(value: object) -> str:
    if isinstance(value, str):
        return str(unescape(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None else as_cell(value)


def write_xlsx(file: io.BufferedIOBase, rows: Iterable[Sequence[object]], place: str) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Sheet1")
    try:
        for number, values in enumerate(rows, 1):
            if number > _EXCEL_ROWS:
                raise UserError(f"{place}: more rows than Excel holds ({_EXCEL_ROWS:,}). Write .tsv instead.")
            sheet.append(list(_cells(sheet, values, f"{place}, row {number}")))
    finally:
        sheet.close()
    book.save(file)


def _cells(sheet: Any, values: Sequence[object], place: str) -> Iterator[object]:
    for value in values:
        original = value.original if isinstance(value, StandIn) else value
        # Excel keeps 15 digits, and has no NaN.
        is_number = isinstance(original, int | float) and abs(original) < 1e15
        if is_number or isinstance(original, datetime.date | datetime.time | datetime.timedelta):
            yield original
            continue
        text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(value))
        if len(text) > _EXCEL_CELL_CHARACTERS:
            raise UserError(f"{place}: a cell is longer than Excel holds (32,767 characters). Write .tsv instead.")
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # or text that starts with = would be a formula
        yield cell if text else None
