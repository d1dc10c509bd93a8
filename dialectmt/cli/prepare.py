"""Turn a corpus into chunk-aligned kana pairs that you can read, edit and train on.

  dialectmt prepare corpus=fieldwork.xlsx output=prepared

corpus    A table with the columns dialect, text and standard, or a folder of files; `sample` is the bundled one.
output    A folder for corpus.tsv, or the name of a table. Statistics and the rows left out are written beside it.
split_by  Without a split column: sentence, or speaker to keep each speaker in one split.
spelling  auto, phonetic or ordinary; or by dialect, as in hatoma:phonetic,kansai:ordinary.
readings  A table of your own readings, with the columns `word` and `reading`.
"""

import logging
from dataclasses import dataclass

from dialectmt.cli.printing import print_table
from dialectmt.corpus.prepare import PrepareOptions
from dialectmt.corpus.prepared_files import STATISTICS, check_output, load_prepared, statistics, summary, write_prepared

log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Config(PrepareOptions):
    corpus: str
    output: str


def run(config: Config) -> None:
    check_output(config.corpus, config.output)
    prepared = load_prepared(config.corpus, config)
    write_prepared(prepared, config.output)
    print_table(STATISTICS, [[row[name] for name in STATISTICS] for row in statistics(prepared)])
    log.info("%s", summary(prepared))
