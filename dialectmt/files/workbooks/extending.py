"""A copy of the user's workbook with more columns.

openpyxl would drop what it does not model: shapes, furigana, the values of formulas. So only the XML of the sheets
concerned is edited, and every other part is copied as it is.
"""

import io
import posixpath
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from lxml import etree

from dialectmt.files.lines import read_blocks
from dialectmt.files.table import SheetRows
from dialectmt.files.workbooks.sheet_xml import Sheet

_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


def extended_bytes(
    path: str | Path, sheets: Sequence[SheetRows], names: Sequence[str], rows: Iterable[Sequence[object]]
) -> bytes:
    """`rows` has the new cells of each row that was read from `sheets`, in order."""
    remaining = iter(list(rows))
    changed: dict[str, etree._Element] = {}
    with zipfile.ZipFile(io.BytesIO(b"".join(read_blocks(path)))) as old:
        font = _usual_font(old)
        for part, place, numbers in sheets:
            tables = {name: _parse(old, name) for name in _related(old, part, "/table")}
            sheet = Sheet(_parse(old, part), list(tables.values()), font, place)
            sheet.add_columns(dict(zip(numbers, [names, *islice(remaining, len(numbers) - 1)], strict=True)))
            changed |= {part: sheet.root, **tables}
        return _repacked(old, changed)


def _parse(archive: zipfile.ZipFile, part: str) -> etree._Element:
    return etree.fromstring(archive.read(part), _PARSER)


def _related(archive: zipfile.ZipFile, part: str, kind: str) -> Iterator[str]:
    folder, name = posixpath.split(part)
    if (links := f"{folder}/_rels/{name}.rels") in archive.namelist():
        for link in _parse(archive, links):
            if link.get("Type", "").endswith(kind):
                yield posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")


def _usual_font(archive: zipfile.ZipFile) -> dict[str, str]:
    """A marked piece of text inherits nothing from its cell, so it is given the workbook's font by name."""
    parts = list(_related(archive, "xl/workbook.xml", "/styles"))
    font = _parse(archive, parts[0]).find("{*}fonts/{*}font") if parts else None
    found = {} if font is None else {etree.QName(child).localname: child.get("val") for child in font}
    return {new: value for old, new in (("name", "rFont"), ("sz", "sz")) if (value := found.get(old))}


def _repacked(old: zipfile.ZipFile, changed: Mapping[str, etree._Element]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as new:
        for part in old.infolist():
            if part.filename in changed:
                content = etree.tostring(
                    changed[part.filename], encoding="UTF-8", xml_declaration=True, standalone=True
                )
            else:
                content = old.read(part)
            new.writestr(zipfile.ZipInfo(part.filename, part.date_time), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
