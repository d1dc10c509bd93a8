"""JSON Lines, and how a value that is not text is written in a cell."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from dialectmt.errors import UserError
from dialectmt.files import limits
from dialectmt.files.lines import parse_json, read_lines
from dialectmt.files.paths import is_stream
from dialectmt.files.table import Row, StandIn, Table

_SURROGATE = re.compile("[\ud800-\udfff]")


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent, default=_plain)


def _plain(value: object) -> object:
    """NumPy's values as Python's; dates and paths as text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    return to_json(value) if isinstance(value, list | tuple | dict | bool) else str(value)


def as_cell(value: object) -> str:
    return value if isinstance(value, str) else StandIn.of(value, as_text(value))


def read_jsonl(path: str | Path, encoding: str | None, headers: Collection[str]) -> list[Table]:
    # Any line may bring a new key, so the columns take a pass of their own.
    kept = list(_objects(path, encoding)) if is_stream(path) else None
    columns: dict[str, str] = {}
    for cells, origin in _objects(path, encoding) if kept is None else kept:
        columns.update(dict.fromkeys(cells, ""))
        if len(columns) > limits.COLUMNS:
            raise limits.too_large(origin, "columns", limits.COLUMNS)
    rows = (Row(columns | cells, origin) for cells, origin in (_objects(path, encoding) if kept is None else kept))
    return [Table(path, list(columns), rows)]


def _objects(path: str | Path, encoding: str | None) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        value, origin = parse_json(line, str(path), number), f"{path}, line {number}"
        if not isinstance(value, dict):
            raise UserError(f'{origin}: not a JSON object. Write one on each line, such as {{"text": "..."}}.')
        if "\\u" in line and _SURROGATE.search(to_json(value)):
            raise UserError(f"{origin}: a \\u escape names half a character. Mend or remove it.")
        yield Row({key: as_cell(cell) for key, cell in value.items()}, origin)
