"""What a value becomes in a cell."""

import re
import unicodedata
from collections.abc import Iterable

from dialectmt.errors import UserError
from dialectmt.files.jsonl import as_text
from dialectmt.files.table import Marked

MARK_COLOUR = "FFC00000"
_EXCEL_CELL_CHARACTERS = 32_767
_WIDTHS = 9, 60
# What XML cannot hold, and text that looks like the escape for it.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def is_number(value: object) -> bool:
    """Excel keeps 15 digits, and has no NaN."""
    return isinstance(value, int | float) and abs(value) < 1e15


def text_runs(value: object, place: str) -> list[tuple[str, bool]]:
    """A cell's text in escaped pieces, each with whether it is marked."""
    pieces = value.pieces if isinstance(value, Marked) else [(as_text(value), False)]
    runs = [(_NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text), mark) for text, mark in pieces if text]
    if sum(len(text) for text, _ in runs) > _EXCEL_CELL_CHARACTERS:
        raise UserError(f"{place}: a cell is longer than Excel holds (32,767 characters). Write .tsv instead.")
    return runs


def column_width(values: Iterable[object]) -> int:
    texts = (as_text(value)[: _WIDTHS[1]] for value in values)
    widest = max((sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text) for text in texts), default=0)
    return min(max(widest + 2, _WIDTHS[0]), _WIDTHS[1])
