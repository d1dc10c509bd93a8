"""COJADS, NINJAL's Corpus of Japanese Dialects: ordinary tables, but for their marks and their two copies."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from dialectmt.corpus.formats.source import Source
from dialectmt.corpus.marks import COJADS, Convention
from dialectmt.corpus.options import ReadOptions
from dialectmt.files import extension, fold, stem

log = logging.getLogger(__name__)


def marks_of(columns: Iterable[str]) -> Convention:
    """COJADS's marks for a table with its headers. Fieldwork often borrows 方言テキスト alone, and has other marks."""
    headers = set(map(fold, columns))
    return COJADS if "方言テキスト" in headers and headers & {"xmin", "file番号", "地点id"} else ()


def skip_twins(files: list[Path], options: ReadOptions) -> Iterator[Source]:
    """Each recording comes as NAME.csv and NAME_utf8.csv, and must be read only once."""
    tables = [file for file in files if extension(file) == ".csv"]
    names = {stem(file).lower() for file in tables}
    if twins := [file for file in tables if f"{stem(file).lower()}_utf8" in names]:
        log.info("%d files are read from their _utf8 copies", len(twins))
        yield Source(twins, ())
