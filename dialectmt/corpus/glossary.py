"""A dialect word list: a table of dialect words and their standard equivalents."""

from collections.abc import Sequence
from pathlib import Path

from dialectmt.corpus.columns import find_column, known_headers, require_column
from dialectmt.corpus.names import matching_labels, resolve_dialect
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import Pair
from dialectmt.errors import UserError
from dialectmt.files import SHEET_COLUMN, open_table, stem


def read_glossary(path: str | Path, dialects: Sequence[str], encoding: str | None = None) -> list[Pair]:
    """An entry's dialect is one of `dialects`, or "" for all. Without a dialect column, the file's name may say it."""
    options = ReadOptions()
    table = open_table(path, encoding, headers=known_headers(options))
    text, standard = (require_column(table, role, options) for role in ("text", "standard"))
    column = find_column(table.columns, "dialect", options) or (SHEET_COLUMN if table.is_joined else "")
    named = matching_labels(stem(path), dialects)
    entries = []
    for cells, origin in table.rows:
        if not (cells[text].strip() and cells[standard].strip()):
            raise UserError(f"{origin}: a glossary entry needs both its dialect word and its standard word.")
        name = cells.get(column, "").strip()
        try:
            dialect = resolve_dialect(name, dialects) if name else named[0] if len(named) == 1 else ""
        except UserError as error:
            raise UserError(f"{origin}: {error}") from None
        entries.append(Pair(dialect, cells[text], cells[standard], "train", origin=origin))
    return entries
