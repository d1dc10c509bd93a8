"""The `input` of a command: a table or plain text, streamed."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dialectmt.corpus.columns import find_column, known_headers, require_column
from dialectmt.corpus.options import ReadOptions
from dialectmt.files import is_table, open_table, read_lines


@dataclass(slots=True)
class Record:
    text: str  # without transcription marks
    dialect: str | None
    cells: dict[str, str]  # the row as it was written; empty for plain text
    origin: str


@dataclass
class Input:
    columns: list[str] | None  # None for plain text
    records: Iterator[Record]


def open_input(path: str | Path, options: ReadOptions | None = None, role: str = "text") -> Input:
    options = options or ReadOptions()
    if not is_table(path):
        lines = enumerate(read_lines(path, options.encoding), 1)
        return Input(None, (Record(line, None, {}, f"{path}, line {number}") for number, line in lines))
    table = open_table(path, options.encoding, headers=known_headers(options))
    text, dialect = require_column(table, role, options), find_column(table.columns, "dialect", options) or ""
    return Input(table.columns, (Record(c[text], c.get(dialect, "").strip() or None, c, at) for c, at in table.rows))
