"""Reading Excel workbooks."""

import datetime
import io
import logging
import warnings
import zipfile
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from dialectmt.errors import UserError
from dialectmt.files import limits
from dialectmt.files.jsonl import as_cell
from dialectmt.files.lines import read_blocks
from dialectmt.files.markup import scan_xml
from dialectmt.files.table import NumberedCells, SheetRows, Table, build_table, filled
from dialectmt.files.workbooks.sheet_notes import SheetNotes

log = logging.getLogger(__name__)


def read_xlsx(path: str | Path, encoding: str | None, headers: Collection[str]) -> list[Table]:
    """A table for each visible sheet that holds anything."""
    packed = io.BytesIO()
    for block in read_blocks(path):
        if packed.tell() > limits.XML_BYTES:
            raise limits.too_large(path, "bytes", limits.XML_BYTES)
        packed.write(block)
    try:
        notes = _scan_parts(packed, str(path))
        with warnings.catch_warnings(action="ignore"):  # they concern styles and extensions, not cells
            book = load_workbook(packed, read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if hidden := [sheet.title for sheet in book.worksheets if sheet not in sheets]:
                log.warning("%s: hidden sheets are passed over: %s", path, ", ".join(hidden))
            grids = {sheet: _grid(sheet, notes[sheet._worksheet_path], str(path)) for sheet in sheets}
    except (UserError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise UserError(
            f"{path}: not a readable xlsx workbook ({error}). Save it from the spreadsheet as .xlsx, with no password."
        ) from error
    tables = []
    for sheet, grid in grids.items():
        tables.append(table := build_table(path, grid, headers, f"{path}, sheet {sheet.title}, row "))
        numbers = [number for number, cells in grid if number >= table.header_number and filled(cells)]
        table.sheet = sheet.title
        table.sheet_rows = [SheetRows(sheet._worksheet_path, table.place, numbers)]
    return [table for table in tables if table.columns] or [Table(path, [], iter(()))]


def _scan_parts(packed: io.BytesIO, place: str) -> dict[str, SheetNotes]:
    notes: dict[str, SheetNotes] = {}
    with zipfile.ZipFile(packed) as archive:
        # zipfile never unpacks more than a part declares, so the declared sizes can be trusted.
        if sum(part.file_size for part in archive.infolist()) > limits.XML_BYTES:
            raise limits.too_large(place, "bytes once unpacked", limits.XML_BYTES)
        for name in archive.namelist():
            if name.endswith((".xml", ".rels")):
                with archive.open(name) as part:
                    notes[name] = SheetNotes()
                    scan_xml(iter(partial(part.read, 1 << 16), b""), f"{place}, {name}", notes[name])
    return notes


def _grid(sheet: Any, notes: SheetNotes, place: str) -> list[NumberedCells]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    grid, width = [], 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > limits.SHEET_ROWS:
            raise limits.too_large(place, "rows", limits.SHEET_ROWS)
        if number in notes.formulas:
            values = [notes.formulas[number].get(column, value) for column, value in enumerate(values, 1)]
        used = max((index for index, value in enumerate(values, 1) if value not in (None, "")), default=0)
        if used:
            width = max(width, used)
            grid.append((number, [_cell(value) for value in values[:used]]))
            if width * len(grid) > limits.SHEET_CELLS:
                raise limits.too_large(place, "cells in a sheet", limits.SHEET_CELLS)
    grid = [(number, cells + [""] * (width - len(cells))) for number, cells in grid]
    notes.fill_merged(grid)
    return grid


def _cell(value: object) -> str:
    if isinstance(value, str):
        return str(unescape(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None else as_cell(value)
