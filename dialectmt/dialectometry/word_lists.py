"""Reading word lists: a row per answer, Gabmap's row per site, or a row per item."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from dialectmt.corpus.columns import find_column, known_headers, require_column
from dialectmt.corpus.options import ReadOptions
from dialectmt.dialectometry.answers import MAX_FORM_CHARACTERS, Answers, from_word_list
from dialectmt.errors import UserError
from dialectmt.files import Table, expand_inputs, extension, fold, is_table, open_table, open_tables, stem
from dialectmt.files.table import StandIn
from dialectmt.text.kana import to_hiragana

_MISSING = {"", "-", "--", "–", "—", "―", "?", "NA", "N/A", "#N/A", "n/a"}
# Full-width letters only: NFKC would also turn ʰ into h.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NOTES = {"notes", "remarks", "comments", "備考", "注記"}
_GRID_REMEDY = "If this is a parallel corpus, name its columns with text_column= and standard_column=."

Cell = tuple[str, str, str, str]  # site, item, answers, origin


def detect_layout(path: str, options: ReadOptions) -> str:
    if path in ("sample", "-") or options.standard_file or options.dialect_columns or options.standard_column:
        return "parallel"
    files = expand_inputs(path)
    # Gabmap's files are tab-separated, and usually end in .txt.
    if not is_table(files[0]) and (len(files) > 1 or extension(files[0]) != ".txt"):
        return "parallel"
    columns = open_table(files[0], options.encoding, headers=known_headers(options)).columns
    dialect, item, text, standard = (find_column(columns, r, options) for r in ("dialect", "item", "text", "standard"))
    if item and text and (not standard or item.casefold() == "item"):
        return "long"
    if len(columns) < 3 or (text and standard):
        return "parallel"
    if item == columns[0] and not dialect:
        return "item_rows"
    return "parallel" if text or standard else "site_rows"


def read_word_list(path: str, layout: str, options: ReadOptions) -> Answers:
    tally: Counter[tuple[str, str, str]] = Counter()
    spellings: tuple[dict[str, str], dict[str, str]] = {}, {}
    for file in expand_inputs(path):
        # In a grid any answer might look like a header, so none is expected.
        for table in open_tables(file, options.encoding, headers=known_headers(options) if layout == "long" else ()):
            for site, item, cell, origin in _cells(table, layout, options):
                for form in split_answers(cell):
                    if len(form) > MAX_FORM_CHARACTERS:
                        raise UserError(f"{origin}: an answer is over {MAX_FORM_CHARACTERS} characters. Shorten it.")
                    if not site.strip() or not item.strip():
                        raise UserError(f"{origin}: the answer {form!r} lacks its dialect or its item. Fill both in.")
                    tally[_first_spelling(site, spellings[0]), _first_spelling(item, spellings[1]), form] += 1
    return from_word_list(tally, path)


def split_answers(cell: str) -> list[str]:
    """The answers in a cell, parted by / or ; and, unless the cell reads as a sentence, by commas."""
    cell = to_hiragana(unicodedata.normalize("NFC", cell)).translate(_NARROW).strip()
    if cell in _MISSING:
        return []
    forms = []
    for part in re.split("[/;\n]", cell):
        pieces = [piece.strip() for piece in re.split("[,、]", part)]
        is_sentence = cell[-1] in ".。!" or any(len(piece.split()) > 1 for piece in pieces)
        forms += [part] if is_sentence else pieces
    return [form for form in (" ".join(form.split()).strip("[] .。!") for form in forms) if form not in _MISSING]


def _first_spelling(name: str, seen: dict[str, str]) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    return seen.setdefault(name.casefold(), name)


def _cells(table: Table, layout: str, options: ReadOptions) -> Iterator[Cell]:
    if not table.columns:
        return iter(())
    return _long_cells(table, options) if layout == "long" else _grid_cells(table, layout == "site_rows", options)


def _long_cells(table: Table, options: ReadOptions) -> Iterator[Cell]:
    item, text = require_column(table, "item", options), require_column(table, "text", options)
    dialect = find_column(table.columns, "dialect", options)
    for cells, origin in table.rows:
        if (cells[item], cells[text]) != (item, text):  # the header again, where files were joined
            yield cells[dialect] if dialect else table.sheet or stem(table.path), cells[item], cells[text], origin


def _grid_cells(table: Table, site_rows: bool, options: ReadOptions) -> Iterator[Cell]:
    named = find_column(table.columns, "dialect" if site_rows else "item", options)
    # Without a key, a first column that has no header holds the names, whatever the items are called.
    first = named if named and (options.dialect_column or not is_unnamed(table.columns[0])) else table.columns[0]
    coordinates = [find_column(table.columns, role) for role in ("latitude", "longitude")]
    about_sites = [*coordinates, find_column(table.columns, "region")] if all(coordinates) else []  # `long` is an item
    columns = [column for column in table.columns if column not in (first, *about_sites) and fold(column) not in _NOTES]
    seen: set[str] = set()
    for cells, origin in table.rows:
        name = cells[first].strip()
        if name.startswith("#") or name == first:
            continue
        if name in seen and site_rows:
            raise UserError(f"{origin}: a second row for {name!r}. Join its answers with ' / '. {_GRID_REMEDY}")
        seen.add(name)
        for column in columns:
            yield (name, column, cells[column], origin) if site_rows else (column, name, cells[column], origin)


def is_unnamed(column: str) -> bool:
    return isinstance(column, StandIn) and not column.original
