"""Where dialects are spoken."""

from collections.abc import Iterable
from dataclasses import dataclass

from dialectmt.files import open_table


@dataclass(frozen=True)
class Site:
    latitude: float | None
    longitude: float | None
    region: str | None


def find_sites(dialects: Iterable[str], path: str | None = None) -> dict[str, Site]:
    rows = {row.cells["dialect"]: row.cells for row in open_table(path).rows} if path else {}
    return {
        name: Site(
            *(float(rows[name][key]) if rows[name][key] else None for key in ("latitude", "longitude")),
            rows[name].get("region") or None,
        )
        for name in dialects
        if name in rows
    }
