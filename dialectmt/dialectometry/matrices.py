"""Reading and writing square distance matrices."""

import math
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dialectmt.corpus.columns import HEADERS
from dialectmt.dialectometry.distances import Distances, check_dialect_count
from dialectmt.dialectometry.word_lists import is_unnamed
from dialectmt.errors import UserError, suggestion
from dialectmt.files import Row, fold, open_table, write_table
from dialectmt.ragged import Floats

_EMPTY = {"", "-", "–", "—", "na", "nan", "n/a", "#n/a"}
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}")
# The two halves may differ by rounding: up to this share of the largest distance.
_ASYMMETRY = 0.01


def read_matrix(path: str, encoding: str | None = None) -> Distances:
    """Names are in the header and the first column, in any order. Either triangle is enough."""
    table = open_table(path, encoding, headers=HEADERS["site"])
    names = [name for name in table.columns[1:] if not is_unnamed(name)]
    check_dialect_count(len(names), path)
    rows = _rows_by_name(list(table.rows), table.columns[0], names, path)
    texts = [[unicodedata.normalize("NFKC", row.cells[name]).strip() for name in names] for row in rows]
    commas = [text for line in texts for text in line if "," in text]
    decimal_commas = not all(map(_THOUSANDS_OR_DECIMALS.fullmatch, commas))
    given = np.array(
        [[_number(text, row.origin, decimal_commas) for text in line] for row, line in zip(rows, texts, strict=True)]
    )
    np.fill_diagonal(given, np.nan_to_num(given.diagonal()))
    matrix = np.where(np.isnan(given), given.T, given)
    largest = np.nanmax(matrix)
    faults = {
        "is not 0. A dialect is at 0 from itself; turn similarities into distances": np.diag(
            matrix.diagonal() > 1e-6 * largest
        ),
        "is missing. Fill it in, or drop one of the two dialects": np.isnan(matrix),
        "differs from that in the other direction. Make the matrix symmetric, or leave one triangle empty": (
            np.abs(matrix - matrix.T) > _ASYMMETRY * largest
        ),
    }
    for fault, cells in faults.items():
        for first, second in np.argwhere(cells)[:1]:
            raise UserError(f"{rows[first].origin}: the distance from {names[first]} to {names[second]} {fault}.")
    np.fill_diagonal(matrix, 0)
    return Distances(names, (matrix + matrix.T) / 2, f"Distances as given in {Path(path).name}.")


def write_matrix(path: str | Path, names: Sequence[str], matrix: Floats) -> None:
    corner = "dialect"
    while corner in names:
        corner += "_"
    rows = (
        {corner: name} | {other: f"{value:.8g}" for other, value in zip(names, row, strict=True)}
        for name, row in zip(names, matrix, strict=True)
    )
    write_table(path, [corner, *names], rows)


def _rows_by_name(rows: list[Row], corner: str, names: list[str], path: str) -> list[Row]:
    loosely = {fold(name): name for name in names}
    found: dict[str, Row] = {}
    for row in rows:
        written = row.cells[corner].strip()
        name = written if written in names else loosely.get(fold(written))
        if name is None or name in found:
            cause = "has a row already" if name else "is not in the header"
            hint = "" if name else suggestion(written, names)
            raise UserError(f"{row.origin}: {written!r} {cause}.{hint} Give each dialect one row and one column.")
        found[name] = row
    if missing := [name for name in names if name not in found]:
        raise UserError(f"{path}: there is no row for {missing[0]!r}. Give each dialect one row and one column.")
    return [found[name] for name in names]


def _number(text: str, origin: str, decimal_commas: bool) -> float:
    if text.casefold() in _EMPTY:
        return math.nan
    if "," in text and not decimal_commas:
        raise UserError(f"{origin}: the comma in {text!r} may mark decimals or thousands. Write 1.234 or 1234.")
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not -1e-9 <= value < 1e100:
        raise UserError(f"{origin}: {text[:40]!r} is not a distance. Write a number of 0 or more, such as 0.25.")
    return max(value, 0.0)
