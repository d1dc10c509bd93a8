"""Reads the word list and the connection costs out of unidic-lite's compiled files."""

import csv
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import unidic_lite
from numpy.typing import NDArray

COST_PER_NAT = 700

# Connection classes of unidic-lite 1.0.8.
FULL_STOP_CLASS, COMMA_CLASS, NOUN_CLASS, NUMERAL_CLASS, SUFFIX_CLASS = 5970, 5974, 5146, 5010, 5774

_HEADER_BYTES = 72
_TOKEN = np.dtype(
    [("left", "<u2"), ("right", "<u2"), ("pos", "<u2"), ("cost", "<i2"), ("features", "<u4"), ("spare", "<u4")]
)


class UnidicWord(NamedTuple):
    surface: str
    katakana: str
    base: str
    lemma: str
    part_of_speech: str
    subtype: str
    conjugation: str
    form: str
    word_class: int
    cost: int


def read_words() -> Iterator[UnidicWord]:
    """Every entry, each inflected form on its own."""
    with (Path(unidic_lite.DICDIR) / "sys.dic").open("rb") as file:
        trie_bytes, token_bytes = struct.unpack_from("<2I", file.read(_HEADER_BYTES), 24)
        file.seek(_HEADER_BYTES + trie_bytes)
        tokens = np.frombuffer(file.read(token_bytes), _TOKEN)
        features = file.read()
    tokens = tokens[np.argsort(tokens["features"])]
    starts = tokens["features"].tolist()
    rows = csv.reader(features[start : features.index(0, start)].decode() for start in starts)
    # A word's left and right classes are always the same in this dictionary.
    for row, word_class, cost in zip(rows, tokens["left"].tolist(), tokens["cost"].tolist(), strict=True):
        yield UnidicWord(row[8], row[17], row[10], row[7], row[0], row[1], row[4], row[5], word_class, cost)


def read_connection_costs() -> NDArray[np.int16]:
    """The cost of one class after another, indexed [previous, next]. Class 0 is the edge of the sentence."""
    values = np.fromfile(Path(unidic_lite.DICDIR) / "matrix.bin", "<i2")
    return values[2:].reshape(values[1], values[0]).T
