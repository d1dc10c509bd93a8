"""Turn a corpus into chunk-aligned kana pairs that you can read, edit and train on.

dialectmt prepare corpus=fieldwork.xlsx output=prepared
"""

import logging

from dialectmt.api.prepare import PrepareKeys, prepare
from dialectmt.cli.printing import print_table
from dialectmt.corpus.overview import STATISTICS, statistics, summary

log = logging.getLogger(__name__)

Config = PrepareKeys


def run(config: Config) -> None:
    prepared = prepare(**vars(config))
    print_table(STATISTICS, statistics(prepared))
    log.info("%s\nThe pairs are in %s", summary(prepared), config.output)
