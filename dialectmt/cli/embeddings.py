"""Export a run's dialect vectors, one for each dialect and one for `standard`, and judge them.

dialectmt embeddings run=runs/demo output=vectors.tsv
"""

import sys

from dialectmt.api.embeddings import EmbeddingsKeys, embeddings
from dialectmt.files import is_stream

Config = EmbeddingsKeys


def run(config: Config) -> None:
    stdout_is_taken = any(is_stream(path) for path in (config.output, config.report) if path)
    print(*embeddings(**vars(config)).describe(), sep="\n", file=sys.stderr if stdout_is_taken else sys.stdout)
