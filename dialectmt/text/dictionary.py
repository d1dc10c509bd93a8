"""Standard Japanese words by their reading. The index is built on first use and kept in the user's cache folder."""

import atexit
import json
import logging
import math
import mmap
import shlex
import shutil
import sqlite3
import tempfile
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from dialectmt.files import atomic_folder
from dialectmt.text.kana import to_hiragana

logger = logging.getLogger(__name__)

# Word classes that are known by name. The others are UniDic's: a part of speech, an inflection or one function word.
EDGE, COMMA, NOUN, NUMERAL, SUFFIX, UNKNOWN = range(6)
UNKNOWN_KANA_PROBABILITY = 0.015
COST_PER_NAT = 100

WORDS_FILE, AFFINITY_FILE = "words.sqlite", "affinity.f32"
_FILES = (WORDS_FILE, AFFINITY_FILE, "dicrc", "sys.dic", "unk.dic", "char.bin", "matrix.bin")
_FOLDER_NAME = "dictionary-2"  # a new number whenever the built files would differ


class Entry(NamedTuple):
    surface: str
    word_class: int
    probability: float


@lru_cache(maxsize=50_000)
def reading_cost(hiragana: str) -> float:
    """How unlike standard Japanese a chunk is: minus the log probability of its best analysis, in nats.

    Kana that form no word cost 4 nats each, and about 6 more for the stretch. Punctuation is free.
    """
    return int(_chunk_scorer().parse(to_hiragana(hiragana).replace("\0", " "))) / COST_PER_NAT


def look_up(hiragana: str) -> list[Entry] | None:
    """The words that are read so, commonest first; None if no word even starts so."""
    found = _database().execute("SELECT * FROM words WHERE reading >= ? LIMIT 1", (hiragana,)).fetchone()
    if found is None or not found[0].startswith(hiragana):
        return None
    return [Entry(*entry) for entry in json.loads(found[1])] if found[0] == hiragana else []


@cache
def affinities() -> "list[memoryview[float]]":
    """[previous class][next class]: how many times likelier a word is after that class than anywhere."""
    with (index_folder() / AFFINITY_FILE).open("rb") as file:
        values = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("f")
    size = math.isqrt(len(values))
    return [values[start : start + size] for start in range(0, len(values), size)]


@cache
def index_folder() -> Path:
    """The folder of the index, which is built now if it is missing."""
    folder = platformdirs.user_cache_path("dialectmt", appauthor=False) / _FOLDER_NAME
    if _is_complete(folder):
        return folder
    try:
        _build_once(folder)
    except OSError as error:
        logger.warning("Cannot keep the dictionary index in %s (%s), so every run builds it.", folder, error.strerror)
        folder = Path(tempfile.mkdtemp(prefix="dialectmt-")) / _FOLDER_NAME
        atexit.register(shutil.rmtree, folder.parent, ignore_errors=True)
        _build_once(folder)
    return folder


def _is_complete(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _FILES)


def _build_once(folder: Path) -> None:
    from filelock import FileLock

    from dialectmt.text.indexing.build import build

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not _is_complete(folder):
            logger.info("Indexing the dictionary by reading, once, into %s", folder)
            with atomic_folder(folder) as unfinished:
                build(unfinished)


@cache
def _database() -> sqlite3.Connection:
    address = (index_folder() / WORDS_FILE).absolute().as_uri()
    return sqlite3.connect(f"{address}?immutable=1", uri=True, check_same_thread=False)


@cache
def _chunk_scorer() -> Any:
    import fugashi

    return fugashi.GenericTagger(shlex.join(["-r", str(index_folder() / "dicrc"), "-d", str(index_folder())]))
