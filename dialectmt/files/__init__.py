"""The one place that decodes text, reads tables and writes atomically. The path "-" is stdin or stdout."""

from dialectmt.files.atomic import atomic_file, atomic_folder
from dialectmt.files.lines import read_json, read_lines
from dialectmt.files.paths import check_folder, display, expand_inputs, extension, is_stream, is_table, local, stem
from dialectmt.files.reading import SHEET_COLUMN, open_table, open_tables
from dialectmt.files.table import Marked, Row, StandIn, Table, fold
from dialectmt.files.writing import write_json, write_lines, write_table

__all__ = [
    "SHEET_COLUMN",
    "Marked",
    "Row",
    "StandIn",
    "Table",
    "atomic_file",
    "atomic_folder",
    "check_folder",
    "display",
    "expand_inputs",
    "extension",
    "fold",
    "is_stream",
    "is_table",
    "local",
    "open_table",
    "open_tables",
    "read_json",
    "read_lines",
    "stem",
    "write_json",
    "write_lines",
    "write_table",
]
