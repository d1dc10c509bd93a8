"""What features.py gives the commands, and how it times a process."""

import csv
import gzip
import os
import subprocess
import sys
import tempfile
import time
from itertools import count
from typing import NamedTuple

EXTENSIONS = {"translate": ".txt", "segment": ".txt", "attention": ".png"} | dict.fromkeys(
    ("evaluate", "embeddings", "identify"), ".tsv"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at the peak


def python(*arguments):
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        if status:
            log.seek(0)
            sys.exit(f"{arguments} failed:\n{log.read().decode()}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def command(name, /, **keys):
    return python("-m", "dialectmt", name, *(f"{key}={value}" for key, value in keys.items()))


def print_row(*cells, header=False):
    for row in [cells, ["---"] * len(cells)][: 1 + header]:
        print("|", " | ".join(row), "|", flush=True)


class Inputs:
    """Files cut from the corpora. No sentence is repeated to make one large."""

    CORPORA = "japonic.tsv", "norwegian.tsv.gz"

    def __init__(self, corpora, runs, scratch):
        self.corpora, self.runs, self._scratch, self._numbers = corpora, runs, scratch, count()
        columns = {"readings_gold.tsv": "text", "bunsetsu_gold.tsv": "text", "japonic.tsv": "standard"}
        self.japanese = list(dict.fromkeys(row[column] for name, column in columns.items() for row in self.rows(name)))
        self.text("one", [next(row["text"] for row in self.test_rows("japonic.tsv") if row["dialect"] == "kansai")])

    def rows(self, name):
        with (gzip.open if name.endswith(".gz") else open)(self.corpora / name, "rt", encoding="utf-8") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)

    def test_rows(self, name):
        return [row for row in self.rows(name) if row["split"] == "test"]

    def new(self, command=""):
        """A path for a command's output."""
        return self._scratch / f"{next(self._numbers)}{EXTENSIONS.get(command, '')}"

    def text(self, name, lines=None):
        path = self._scratch / f"{name}.txt"
        if lines is not None:
            path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        return path

    def table(self, name, split="test", size=None):
        """A split or all of a corpus, or so many evenly spaced rows of that."""
        rows = [row for row in self.rows(name) if split in (None, row["split"])]
        rows = rows[:: len(rows) // size][:size] if size else rows
        lines = ["dialect\ttext\tstandard", *(f"{row['dialect']}\t{row['text']}\t{row['standard']}" for row in rows)]
        path = self.new().with_suffix(".tsv")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path
