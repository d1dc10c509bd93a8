"""What a sheet's XML says and openpyxl's streaming reader drops, so that a cell would seem empty."""

from bisect import bisect_left, bisect_right

from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from dialectmt.files.table import NumberedCells


class SheetNotes:
    """Listens to the XML for merged cells, and for text that starts with = and was never calculated."""

    def __init__(self) -> None:
        self.formulas: dict[int, dict[int, str]] = {}  # by row, then column, both from 1
        self._merges: list[str] = []
        self._cell = self._tag = ""
        self._text = {"f": "", "v": ""}

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tag = tag.rpartition(":")[2]
        if self._tag == "c":
            # A formula that was calculated to empty text has a type and no value.
            self._cell = "" if attributes.get("t") == "str" else attributes.get("r", "")
            self._text = {"f": "", "v": ""}
        elif self._tag == "mergeCell":
            self._merges.append(attributes["ref"])

    def data(self, text: str) -> None:
        if self._tag in self._text:
            self._text[self._tag] += text

    def end(self, tag: str) -> None:
        self._tag = ""
        if self._cell and tag.rpartition(":")[2] == "c" and self._text["f"] and not self._text["v"]:
            row, column = coordinate_to_tuple(self._cell)
            self.formulas.setdefault(row, {})[column] = "=" + self._text["f"]

    def fill_merged(self, grid: list[NumberedCells]) -> None:
        """A cell merged down several rows, as a site's name often is, belongs to each of them."""
        numbers = [number for number, _ in grid]
        for column, top, _, bottom in map(range_boundaries, self._merges):
            rows = [cells for _, cells in grid[bisect_left(numbers, top) : bisect_right(numbers, bottom)]]
            for cells in rows[1:]:
                if column <= len(cells):
                    cells[column - 1] = rows[0][column - 1]
