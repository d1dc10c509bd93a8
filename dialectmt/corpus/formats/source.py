"""What every format delivers."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from dialectmt.corpus.marks import Convention
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import LeftOut, Pair
from dialectmt.files import fold

SEPARATORS = "._- "
_SPLIT_SPELLINGS = {
    "train": "train training trn 訓練 訓練用 学習 学習用",
    "dev": "dev devel development val valid validation 開発 開発用 検証 検証用",
    "test": "test testing tst テスト テスト用 評価 評価用",
    "": "",
}
_SPLITS = {name: split for split, names in _SPLIT_SPELLINGS.items() for name in names.split(" ")}


class Source(NamedTuple):
    """The pairs of one recording, sheet or file, as they were written."""

    files: list[Path]
    rows: Iterable[Pair | LeftOut]
    marks: Convention = ()
    name: str = ""  # of the file or sheet; the dialect of the pairs, where nothing else names one


# A format is offered the files that no other has taken, and yields the sources that it finds among them.
Format = Callable[[list[Path], ReadOptions], Iterator[Source]]


def split_named(name: str) -> str | None:
    """The split that a usual spelling means: empty for a blank, and None if it is unknown."""
    return _SPLITS.get(fold(name).strip(".。"))


def split_in_name(name: str) -> tuple[str, str]:
    """A name such as osaka_train or train.osaka, as the rest and the split. The split is empty if there is none."""
    parts = re.split(r"(?<=[._\- ])", name)
    for index in (-1, 0):
        if split := split_named(parts[index]):
            del parts[index]
            return "".join(parts).strip(SEPARATORS), split
    return name, ""
