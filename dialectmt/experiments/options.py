"""The keys of the experiments. Each experiment reads those that concern it."""

from dataclasses import dataclass

from dialectmt.clustering.options import PaperOptions
from dialectmt.corpus.options import ReadOptions


@dataclass(kw_only=True)
class ExperimentOptions(ReadOptions, PaperOptions):
    name: str
    corpus: str
    output: str
    seed: int = 0
    # Clustering: the corpus that `sato_reference` sets against the first.
    other_corpus: str | None = None
    # Clustering: the length that a sentence must reach, and whether shorter ones are joined until they do.
    min_letters: int = 100
    pool: bool = True
