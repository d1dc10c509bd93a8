"""The keys of the experiments. Each experiment reads those that concern it."""

from dataclasses import dataclass, field

from dialectmt.clustering.options import PaperOptions
from dialectmt.corpus.prepare import PrepareOptions
from dialectmt.errors import UserError, check_choice
from dialectmt.nmt.settings import ModelSettings
from dialectmt.pipeline.learning.job import preset


@dataclass(kw_only=True)
class ExperimentOptions(PrepareOptions, PaperOptions):
    name: str
    corpus: str
    output: str
    seed: int = 0  # of every random choice but training's: which sentences, sites and examples

    # Translation.
    model: ModelSettings = field(default_factory=lambda: preset("paper_small"))
    seeds: list[int] = field(default_factory=lambda: [1])  # every network is trained once with each
    sentences: int | None = None  # use only so many of the corpus
    split: str = "test"
    runs: str | None = None  # where trained runs are kept; None is output/runs
    device: str = "auto"
    examples: int = 3
    sites: str | None = None
    neighbours: int = 5
    sample_sites: int | None = None

    # Clustering: the corpus that `sato_reference` sets against the first.
    other_corpus: str | None = None
    # Clustering: the length that a sentence must reach, and whether shorter ones are joined until they do.
    min_letters: int = 100
    pool: bool = True

    def check_translation_keys(self) -> None:
        check_choice("split", self.split, ("test", "dev"))
        if not self.seeds or len(set(self.seeds)) < len(self.seeds) or not all(0 <= one < 2**63 for one in self.seeds):
            raise UserError("seeds needs different whole numbers from 0 up, such as seeds=1 or seeds=1,2,3.")
        for key in ("sentences", "examples", "neighbours", "sample_sites"):
            if (value := getattr(self, key)) is not None and value < 1:
                raise UserError(f"{key}={value} must be positive.")
