"""Writing a new Excel workbook, in which text stays text."""

import datetime
import io
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lxml import etree
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import DEFAULT_FONT, Font
from openpyxl.utils import get_column_letter

from dialectmt.errors import UserError
from dialectmt.files import limits
from dialectmt.files.paths import is_stream, local
from dialectmt.files.table import StandIn
from dialectmt.files.workbooks.cells import MARK_COLOUR, column_width, is_number, text_runs

_ROWS_MEASURED = 200
_HEADER_FONT = Font(name=DEFAULT_FONT.name, sz=DEFAULT_FONT.sz, b=True)
_MARK_FONT = InlineFont(rFont=DEFAULT_FONT.name, sz=DEFAULT_FONT.sz, color=MARK_COLOUR, u="single")


def spare_other_sheets(path: str | Path, kept_from: str | Path | None = None) -> None:
    """A workbook of several sheets is the user's own, and is replaced only by one that has those sheets too."""
    own = _sheet_names(path)
    if len(own) > 1 and (lost := own - (_sheet_names(kept_from) if kept_from else set())):
        raise UserError(f"{path}: has several sheets, and would lose {', '.join(sorted(lost))}. Name another output.")


def _sheet_names(path: str | Path) -> set[str]:
    if not is_stream(path):
        with (
            suppress(OSError, KeyError, zipfile.BadZipFile, etree.XMLSyntaxError),
            zipfile.ZipFile(local(path)) as book,
        ):
            parsed = etree.iterparse(book.open("xl/workbook.xml"), tag="{*}sheet", resolve_entities=False)
            return {sheet.get("name") for _, sheet in parsed}
    return set()


def xlsx_bytes(rows: Iterable[Sequence[object]], place: str) -> bytes:
    """The first row is the header."""
    book, packed, rows = Workbook(write_only=True), io.BytesIO(), iter(rows)
    head = list(islice(rows, _ROWS_MEASURED))
    try:
        with closing(book.create_sheet("Sheet1")) as sheet:
            sheet.freeze_panes = "A2"
            for column, values in enumerate(zip(*head, strict=True), 1):
                sheet.column_dimensions[get_column_letter(column)].width = column_width(values)
            for number, values_of_row in enumerate(chain(head, rows), 1):
                if number > limits.SHEET_ROWS:
                    raise UserError(f"{place}: more rows than Excel holds ({limits.SHEET_ROWS:,}). Write .tsv instead.")
                sheet.append([_cell(sheet, value, f"{place}, row {number}", number == 1) for value in values_of_row])
        book.save(packed)
    except etree.SerialisationError as error:  # rows go through a temporary file
        raise OSError(f"the temporary folder refused it ({error})") from error
    return packed.getvalue()


def _cell(sheet: Any, value: object, place: str, is_header: bool) -> object:
    original = value.original if isinstance(value, StandIn) else value
    if is_number(original) or isinstance(original, datetime.date | datetime.time | datetime.timedelta):
        return original
    runs = text_runs(value, place)
    if any(is_marked for _, is_marked in runs):
        return WriteOnlyCell(
            sheet, CellRichText([TextBlock(_MARK_FONT, text) if mark else text for text, mark in runs])
        )
    cell = WriteOnlyCell(sheet, "".join(text for text, _ in runs))
    cell.data_type = "s"  # or text that starts with = would be a formula
    if is_header:
        cell.font = _HEADER_FONT
    return cell if runs else None
