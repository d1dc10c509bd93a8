"""Export a run's dialect vectors, one for each dialect and one for `standard`, and judge them.

dialectmt embeddings run=runs/demo output=vectors.tsv

output       .tsv (or another table), .npz, word2vec .vec, or a folder for TensorBoard's projector; - is stdout
vectors      labels (the model's label vectors) or derived (from how each dialect renders the standard)
sites        a table of dialect, latitude, longitude and region to judge by; Japanese places are built in
neighbours   how many nearest dialects to list
report       a JSON file for the neighbours and the agreement with geography
"""

import sys
from dataclasses import dataclass


@dataclass
class Config:
    run: str
    output: str = "-"
    vectors: str = "labels"
    sites: str | None = None
    neighbours: int = 3
    report: str | None = None


def run(config: Config) -> None:
    from dialectmt.dialectometry.embeddings import export_embeddings
    from dialectmt.files import write_json
    from dialectmt.files.paths import is_stream

    judgement = export_embeddings(config.run, config.output, config.vectors, config.sites, config.neighbours)
    if config.report:
        write_json(config.report, judgement.to_json())
    stdout_is_taken = any(is_stream(path) for path in (config.output, config.report) if path)
    print(*judgement.describe(), sep="\n", file=sys.stderr if stdout_is_taken else sys.stdout)
