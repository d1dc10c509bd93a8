"""Adding columns to the XML of one sheet."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import count

from lxml import etree
from lxml.etree import _Element as Element
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from dialectmt.files.workbooks.cells import MARK_COLOUR, column_width, is_number, text_runs

_KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


class Sheet:
    def __init__(self, root: Element, tables: Sequence[Element], font: Mapping[str, str], place: str) -> None:
        """`tables` are the ranges that were given Excel's "Format as Table"."""
        self.root, self._tables, self._font, self._place = root, tables, font, place
        self._rows: dict[int, Element] = {}
        number = 0
        for row in root.iterfind("{*}sheetData/{*}row"):
            self._rows[number := int(row.get("r") or number + 1)] = row

    def add_columns(self, values: Mapping[int, Sequence[object]]) -> None:
        """`values` has the new cells by row number, the header's first."""
        header, names = next(iter(values.items()))
        last = self._last_column(header)
        looks = [cell.get("s") for _, cell in _cells(self._rows[header]) if len(cell)]
        for number, cells in values.items():
            self._insert(number, last + 1, cells, looks[-1] if number == header else None)
        for column, cells in enumerate(zip(*values.values(), strict=True), last + 1):
            self._set_width(column, column_width(cells))
        # Sorting moves only what a filter or a table spans, and would otherwise part the rows from their new cells.
        for span in self.root.iterfind("{*}autoFilter"):
            _stretch(span, header, last, len(names))
        for table in self._tables:
            self._stretch_table(table, header, last, list(map(str, names)))
        for size in self.root.iterfind("{*}dimension"):
            widest = max((column for row in self._rows.values() for column, _ in _cells(row)), default=1)
            size.set("ref", f"A1:{get_column_letter(widest)}{max(self._rows)}")

    def _last_column(self, header: int) -> int:
        """Of anything from the header down that holds a value, a formula or a merged cell."""
        rows = (row for number, row in self._rows.items() if number >= header)
        merges = [CellRange(merge.get("ref")) for merge in self.root.iterfind("{*}mergeCells/{*}mergeCell")]
        held = [column for row in rows for column, cell in _cells(row) if len(cell)]
        return max(held + [merge.max_col for merge in merges if merge.max_row >= header])

    def _insert(self, number: int, first: int, values: Sequence[object], style: str | None) -> None:
        row, place = self._rows[number], 0
        row.attrib.pop("spans", None)
        for column, cell in list(_cells(row)):
            cell.set("r", f"{get_column_letter(column)}{number}")
            if column < first:
                place = row.index(cell) + 1
            elif column < first + len(values):  # empty, with a style alone
                row.remove(cell)
        for offset, value in enumerate(values):
            cell = self._add(
                row, "c", r=f"{get_column_letter(first + offset)}{number}", **{"s": style} if style else {}
            )
            row.insert(place + offset, cell)
            self._fill(cell, value, f"{self._place}, row {number}")

    def _fill(self, cell: Element, value: object, place: str) -> None:
        if is_number(value):
            self._add(cell, "v").text = str(value)
        elif runs := text_runs(value, place):
            cell.set("t", "inlineStr")
            text, is_rich = self._add(cell, "is"), any(is_marked for _, is_marked in runs)
            for piece, is_marked in runs:
                run = self._add(text, "r") if is_rich else text
                if is_rich:
                    self._set_font(self._add(run, "rPr"), is_marked)
                self._add(run, "t", **_KEEP_SPACES).text = piece

    def _set_font(self, font: Element, is_marked: bool) -> None:
        if is_marked:
            self._add(font, "u")
            self._add(font, "color", rgb=MARK_COLOUR)
        for name in sorted(self._font, reverse=True):
            self._add(font, name, val=self._font[name])

    def _set_width(self, column: int, width: int) -> None:
        columns = self.root.find("{*}cols")
        if columns is None:
            self.root.find("{*}sheetData").addprevious(columns := self._add(self.root, "cols"))
        for span in list(columns):  # one that covers the column, and perhaps hides it, is cut in two
            low, high = int(span.get("min")), int(span.get("max"))
            if low <= column <= high:
                columns.remove(span)
                for start, end in ((low, column - 1), (column + 1, high)):
                    if start <= end:
                        columns.append(part := deepcopy(span))
                        part.attrib.update({"min": str(start), "max": str(end)})
        self._add(columns, "col", min=str(column), max=str(column), width=str(width), customWidth="1")
        columns[:] = sorted(columns, key=lambda span: int(span.get("min")))

    def _stretch_table(self, table: Element, header: int, last: int, names: Sequence[str]) -> None:
        if not _stretch(table, header, last, len(names)):
            return
        for span in table.iterfind("{*}autoFilter"):
            _stretch(span, header, last, len(names))
        columns = table.find("{*}tableColumns")
        for number, name in zip(count(max(int(column.get("id")) for column in columns) + 1), names):
            self._add(columns, "tableColumn", id=str(number), name=name)
        columns.set("count", str(len(columns)))

    def _add(self, parent: Element, tag: str, **attributes: str) -> Element:
        return etree.SubElement(parent, etree.QName(etree.QName(self.root).namespace, tag), attributes)


def _cells(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row.iterfind("{*}c"):
        column = coordinate_to_tuple(address)[1] if (address := cell.get("r")) else column + 1
        yield column, cell


def _stretch(element: Element, header: int, last: int, added: int) -> bool:
    """Makes a range that starts at the header and ends in the last column take in the new columns."""
    span = CellRange(element.get("ref"))
    if (span.min_row, span.max_col) != (header, last):
        return False
    span.expand(right=added)
    element.set("ref", span.coord)
    return True
