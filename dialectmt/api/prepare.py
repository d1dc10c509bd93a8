"""`prepare`."""

from dataclasses import dataclass
from typing import Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.corpus.prepare import Prepared, PrepareOptions
from dialectmt.corpus.prepared_files import check_output, load_prepared, write_prepared


@dataclass(kw_only=True)
class PrepareKeys(PrepareOptions):
    corpus: str
    output: str


def prepare(corpus: Place, output: Place, **keys: Any) -> Prepared:
    """Writes a corpus as chunk-aligned kana pairs, and returns them with the rows that were left out."""
    options = from_keys(PrepareKeys, corpus=corpus, output=output, **keys)
    check_output(options.corpus, options.output)
    prepared = load_prepared(options.corpus, options)
    write_prepared(prepared, options.output)
    return prepared
