"""Tables with a pair in each row, or with one column per dialect."""

import logging
import re
from collections.abc import Iterator
from itertools import chain, islice, product
from pathlib import Path

from dialectmt.corpus.columns import find_column, has_column, known_headers, missing_column, require_column
from dialectmt.corpus.formats.cojads import marks_of
from dialectmt.corpus.formats.source import Source
from dialectmt.corpus.formats.wide import dialect_columns
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import LeftOut, Pair
from dialectmt.corpus.places import locate
from dialectmt.errors import UserError
from dialectmt.files import Table, fold, is_stream, is_table, open_tables, stem

log = logging.getLogger(__name__)

_SAMPLE_ROWS = 200
_UNNAMED_SHEET = re.compile(r"(sheet|シート)\s*\d*", re.IGNORECASE)
_RESERVED = ("dialect", "text", "standard", "split")


def read_tables(files: list[Path], options: ReadOptions) -> Iterator[Source]:
    own = [file for file in files if is_table(file) or (is_stream(file) and not options.standard_file)]
    others: list[Table] = []
    is_found = False
    for file in own:
        tables = open_tables(file, options.encoding, headers=known_headers(options))
        for table in tables:
            if _holds_sentences(table, options):
                is_found = True
                name = _name(table, is_alone=len(tables) == 1)
                yield Source([file], _pairs(table, name, options), marks_of(table.columns), name)
            else:
                others.append(table)
    if others and not is_found and len(own) == len(files):
        raise missing_column(others[0], "text", options)
    for table in others:  # a sheet of notes, or a sites table in the corpus's folder
        log.warning("%s is passed over: it has no text or standard column", table.place)
    yield Source(own, ())


def _holds_sentences(table: Table, options: ReadOptions) -> bool:
    by_key_or_name = product(("text", "standard"), (options, ReadOptions()))
    return any(has_column(table.columns, role, keys) for role, keys in by_key_or_name)


def _pairs(table: Table, name: str, options: ReadOptions) -> Iterator[Pair | LeftOut]:
    try:
        standard = require_column(table, "standard", options)
        sample = list(islice(table.rows, _SAMPLE_ROWS))
        wide = dialect_columns(table, [row.cells for row in sample], standard, options)
    except UserError as error:
        raise _placed(error, table) from None
    texts = list(wide) or [require_column(table, "text", options)]
    rest = [column for column in table.columns if column not in (standard, *texts)]
    label = None if wide else find_column(table.columns, "dialect", options)
    if label is None and options.group_by == "prefecture":
        raise missing_column(table, "dialect", options)
    split = find_column(rest, "split", options)
    extra = [(_spare_name(column), column) for column in rest if column not in (label, split)]
    for cells, origin in chain(sample, table.rows):
        for text in texts:
            pair = Pair(
                cells[label] if label else wide.get(text) or name,
                cells[text],
                cells[standard],
                cells[split] if split else "",
                {key: cells[column] for key, column in extra},
                origin,
            )
            is_header = pair.standard == standard and pair.text == text
            yield LeftOut(pair, "repeats the header") if is_header else pair


def _placed(error: UserError, table: Table) -> UserError:
    return error if str(error).startswith(str(table.path)) else UserError(f"{table.place}: {error}")


def _spare_name(column: str) -> str:
    """A column that lost its role to another must not take it back when the pair is written."""
    return f"original {column}" if fold(column) in _RESERVED else column


def _name(table: Table, is_alone: bool) -> str:
    """The sheet's name, where it tells more than the file's."""
    file, sheet = stem(table.path), table.sheet
    if not sheet or _UNNAMED_SHEET.fullmatch(sheet) or (is_alone and (locate(file) or not locate(sheet))):
        return file
    return sheet
