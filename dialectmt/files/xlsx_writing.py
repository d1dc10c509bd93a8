"""Writing an Excel workbook in which text stays text."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from dialectmt.errors import UserError
from dialectmt.files import limits
from dialectmt.files.jsonl import as_text
from dialectmt.files.paths import is_stream, local
from dialectmt.files.table import StandIn

_EXCEL_CELL_CHARACTERS = 32_767
# What XML cannot hold, and text that looks like the escape for it.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def spare_other_sheets(path: str | Path) -> None:
    """A workbook of several sheets is the user's own (often the input), and one table cannot stand in for it."""
    if is_stream(path) or not zipfile.is_zipfile(local(path)):
        return
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(local(path)) as archive:
        if sum(bool(re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)) for name in archive.namelist()) > 1:
            raise UserError(f"{path}: has several sheets, which writing one table would lose. Name another output.")


def xlsx_bytes(rows: Iterable[Sequence[object]], place: str) -> bytes:
    book, packed = Workbook(write_only=True), io.BytesIO()
    try:
        with closing(book.create_sheet("Sheet1")) as sheet:
            for number, values in enumerate(rows, 1):
                if number > limits.SHEET_ROWS:
                    raise UserError(f"{place}: more rows than Excel holds ({limits.SHEET_ROWS:,}). Write .tsv instead.")
                sheet.append(list(_cells(sheet, values, f"{place}, row {number}")))
        book.save(packed)
    except Exception as error:
        # Rows go through a temporary file, and lxml, where it is installed, has its own error for a full disk.
        if type(error).__name__ == "SerialisationError":
            raise OSError(f"the temporary folder refused it ({error})") from error
        raise
    return packed.getvalue()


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
