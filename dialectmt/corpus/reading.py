"""Reading a corpus from any of its formats."""

from pathlib import Path

from dialectmt.corpus.columns import find_column, known_headers, require_column
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import Corpus, Pair
from dialectmt.files import open_table, stem
from dialectmt.resources import SAMPLE


def read_corpus(path: str | Path, options: ReadOptions | None = None) -> Corpus:
    options = options or ReadOptions()
    table = open_table(SAMPLE if path == "sample" else path, options.encoding, headers=known_headers(options))
    text, standard = require_column(table, "text", options), require_column(table, "standard", options)
    dialect, split = (find_column(table.columns, role, options) or "" for role in ("dialect", "split"))
    return Corpus(
        [
            Pair(cells.pop(dialect, stem(path)), cells.pop(text), cells.pop(standard), cells.pop(split, ""), cells, at)
            for cells, at in table.rows
        ]
    )
