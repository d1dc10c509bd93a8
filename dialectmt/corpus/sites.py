"""Where dialects are spoken: from the user's sites table, or from the built-in places of Japan."""

import logging
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from dialectmt.corpus.columns import find_column, known_headers, require_column
from dialectmt.corpus.names import label_key, matching_labels
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.places import locate
from dialectmt.errors import UserError, abridged, suggestion
from dialectmt.files import Row, fold, open_table

log = logging.getLogger(__name__)

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "—", "不明"}
_NUMBER = r"\d+(?:\.\d*)?"
_ANGLE = re.compile(
    rf"(?P<sign>[-+−NSEW]|北緯|南緯|東経|西経)?(?P<degrees>{_NUMBER}(?:E[-+]?\d+)?|\.\d+)"
    rf"(?:[°度](?:(?P<minutes>{_NUMBER})['′分](?:(?P<seconds>{_NUMBER})(?:\"|′′|''|秒))?)?)?(?P<side>[NSEW])?"
)
_NEGATIVE = {"-", "−", "S", "W", "南緯", "西経"}


@dataclass(frozen=True)
class Site:
    latitude: float | None
    longitude: float | None
    region: str | None


def find_sites(dialects: Iterable[str], path: str | Path | None = None) -> dict[str, Site]:
    """Each dialect's site. One that is not known is absent."""
    if not path:
        places = {dialect: locate(dialect) for dialect in dialects}
        return {name: Site(at.latitude, at.longitude, at.region) for name, at in places.items() if at}
    listed = read_sites(path)
    sites, unused = {}, dict.fromkeys(listed)
    dialects = list(dialects)
    for dialect in dialects:
        rows = matching_labels(dialect, list(listed))
        if len({listed[name] for name in rows}) > 1:
            raise UserError(f"{path}: {dialect} could be {' or '.join(rows)}. Spell its row as the corpus does.")
        if rows:
            sites[dialect] = listed[rows[0]]
            unused.pop(rows[0], None)
    if not sites:
        raise UserError(
            f"{path}: names none of the dialects. It has {abridged(list(listed)) or 'no rows'}, and they are "
            f"{abridged(dialects)}. Spell the sites as the data does."
        )
    for dialect in dialects:
        if dialect not in sites and (hint := suggestion(dialect, unused)):
            log.warning("%s has no row for %s.%s Spell both alike.", path, dialect, hint)
    return sites


def read_sites(path: str | Path) -> dict[str, Site]:
    table = open_table(path, headers=known_headers())
    named = find_column(table.columns, "name") if find_column(table.columns, "dialect") is None else None
    options = ReadOptions(dialect_column=named)
    dialect = require_column(table, "dialect", options)
    region = find_column([column for column in table.columns if column != dialect], "region")
    axes = {"latitude": 90, "longitude": 180}
    is_placed = region is None or any(find_column(table.columns, axis) for axis in axes)
    columns = {require_column(table, axis): bound for axis, bound in axes.items() if is_placed}
    sites: dict[str, tuple[str, Site]] = {}
    for row in table.rows:
        latitude, longitude = [_degrees(row, column, bound) for column, bound in columns.items()] or [None, None]
        if (latitude is None) != (longitude is None):
            raise UserError(f"{row.origin}: only one coordinate. Give both latitude and longitude, or neither.")
        name, area = row.cells[dialect].strip(), row.cells[region].strip() if region else ""
        site = Site(latitude, longitude, None if fold(area) in _MISSING else area)
        if name and sites.setdefault(label_key(name), (name, site))[1] != site:
            raise UserError(f"{row.origin}: {name} is listed twice, with different values. Keep one row.")
    return dict(sites.values())


def _degrees(row: Row, column: str, bound: int) -> float | None:
    """An angle in decimal degrees (with a point or a comma), or in degrees, minutes and seconds."""
    written = row.cells[column]
    if fold(written) in _MISSING:
        return None
    if angle := _ANGLE.fullmatch("".join(unicodedata.normalize("NFKC", written).upper().replace(",", ".").split())):
        size = float(angle["degrees"]) + float(angle["minutes"] or 0) / 60 + float(angle["seconds"] or 0) / 3600
        if size <= bound:
            return -size if {angle["sign"], angle["side"]} & _NEGATIVE else size
    raise UserError(
        f"{row.origin}: {column} is {written!r}. Write degrees from -{bound} to {bound}, such as 34.69, "
        "and check that the two coordinates are not swapped."
    )
