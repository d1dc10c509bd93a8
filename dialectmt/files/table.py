"""A table as every format delivers it: named columns, and rows of text that know where they came from."""

import logging
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple, Self

from dialectmt.errors import UserError
from dialectmt.files import limits

log = logging.getLogger(__name__)

TITLE_ROWS = 30
NumberedCells = tuple[int, list[str]]


class Row(NamedTuple):
    cells: dict[str, str]
    origin: str


class SheetRows(NamedTuple):
    """Where in a workbook a table stands."""

    part: str  # the sheet's file within the workbook
    place: str
    numbers: list[int]  # of the header, then of each row


@dataclass
class Table:
    path: str | Path
    columns: list[str]
    rows: Iterator[Row]
    sheet: str | None = None  # in a workbook
    is_joined: bool = False  # whether it is several sheets, one after another
    has_title: bool = False  # whether rows above the header were passed over
    header_number: int = 0
    sheet_rows: list[SheetRows] = field(default_factory=list)

    @property
    def place(self) -> str:
        return f"{self.path}, sheet {self.sheet}" if self.sheet else str(self.path)


class StandIn(str):
    """Text that stands for something else (a number, a list, a repeated header), which writers put back."""

    original: object

    @classmethod
    def of(cls, original: object, text: str) -> Self:
        stand_in = cls(text)
        stand_in.original = original
        return stand_in


class Marked(str):
    """Text with places to point out, which a workbook shows in red. Other formats write the text alone."""

    pieces: list[tuple[str, bool]]

    @classmethod
    def of(cls, text: str, spans: Iterable[tuple[int, int]]) -> Self:
        places = {place for start, end in spans for place in range(start, end)}
        # A space goes with the word before it: openpyxl writes a blank piece in a way that Excel rejects.
        units = [(match[0], match.start(1) in places) for match in re.finditer(r"\s*(\S)\s*|\s+", text)]
        marked = cls(text)
        marked.pieces = [("".join(unit for unit, _ in run), mark) for mark, run in groupby(units, itemgetter(1))]
        return marked


def fold(name: str) -> str:
    """A name without what people vary freely: case, character width, spaces, hyphens and underscores."""
    kept = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in kept if not c.isspace() and c not in "_-" and unicodedata.category(c) != "Cf")


def filled(cells: Iterable[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def count_known(cells: Iterable[str], headers: Collection[str]) -> int:
    return len({fold(cell) for cell in cells if len(cell) < 100} & _folded(tuple(headers)))


@lru_cache(maxsize=16)
def _folded(headers: tuple[str, ...]) -> set[str]:
    return set(map(fold, headers))


def find_header(rows: Sequence[list[str]], headers: Collection[str]) -> int:
    """Which of a table's first rows is its header. Those above it are titles."""
    best, most, widest = None, 0, 0
    for index, cells in enumerate(rows):
        known = count_known(cells, headers)
        # One familiar word in a row no wider than those above it is more likely data than a header.
        if known > most and (known > 1 or filled(cells) > widest or len(cells) == 1 == widest):
            best, most = index, known
        widest = max(widest, filled(cells))
    if best is None:
        return next((index for index, cells in enumerate(rows) if filled(cells) > 1), 0)
    return best


def unique_columns(header: Sequence[str]) -> list[str]:
    """A distinct name for each column, though its header be empty or repeated."""
    written = [cell.strip() for cell in header]
    taken = set(written)
    columns: dict[str, None] = {}
    for position, name in enumerate(written, 1):
        if not name or name in columns:
            substitute = f"{name} (column {position})".strip()
            while substitute in taken:
                substitute += "'"
            name = StandIn.of(name, substitute)
        columns[name] = None
    return list(columns)


def build_table(path: str | Path, rows: Iterable[NumberedCells], headers: Collection[str], prefix: str) -> Table:
    """The table in a grid of cells. `prefix` and a row's number make its origin."""
    rest = (row for row in rows if any(map(str.strip, row[1])))
    head = list(islice(rest, TITLE_ROWS))
    if not head:
        return Table(path, [], iter(()))
    index = find_header([cells for _, cells in head], headers)
    number, header = head[index]
    if len(header) > limits.COLUMNS:
        raise limits.too_large(f"{prefix}{number}", "columns", limits.COLUMNS)
    if index:
        log.info("%s%d is the header; what stands above it is taken for a title", prefix, number)
    columns = unique_columns(header)
    named = _named(chain(head[index + 1 :], rest), columns, prefix)
    return Table(path, columns, named, has_title=index > 0, header_number=number)


def _named(rows: Iterable[NumberedCells], columns: list[str], prefix: str) -> Iterator[Row]:
    width = len(columns)
    for number, cells in rows:
        if len(cells) != width:
            if filled(cells[width:]):
                raise UserError(
                    f"{prefix}{number}: {len(cells)} cells under a header of {width}. "
                    "Put quotes around a cell that holds the separator, or give every column a header."
                )
            cells = (cells + [""] * width)[:width]
        yield Row(dict(zip(columns, cells, strict=True)), f"{prefix}{number}")
