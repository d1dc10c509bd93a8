"""The keys of clustering."""

from dataclasses import dataclass, field

from dialectmt.errors import UserError, check_choice

METHODS = ("default", "paper")
ENCODINGS = ("unigram", "bigram", "sgt")
CLUSTERERS = ("kmeans", "ward", "complete", "divisive", "ssr")
MOST_CLUSTERS = 200
_MIN_LETTERS = {"default": 20, "paper": 100}


@dataclass
class PaperOptions:
    """Every combination of `kappa` and `components` is tried."""

    features: str = "sgt"
    kappa: list[float] = field(default_factory=lambda: [10.0, 15.0, 20.0])
    components: list[int] = field(default_factory=lambda: [30, 40, 50])
    # Take the kappa-th root of each SGT feature, as Ranjan et al. do and equation 1 of the paper does not.
    root: bool = False
    clusterer: str = "ward"
    keep_diacritics: bool = False

    def check_paper_keys(self) -> None:
        check_choice("features", self.features, ENCODINGS)
        check_choice("clusterer", self.clusterer, CLUSTERERS)
        if not self.kappa or not all(0 < kappa <= 100 for kappa in self.kappa):
            raise UserError("kappa needs numbers above 0 and up to 100, such as kappa=15 or kappa=10,20.")
        if not self.components or min(self.components) < 1:
            raise UserError("components needs whole numbers from 1, such as components=30 or components=30,50.")


@dataclass
class ClusterOptions(PaperOptions):
    k: int | str = "auto"
    method: str = "default"
    min_letters: int | None = None
    seed: int = 0

    def check(self) -> None:
        check_choice("method", self.method, METHODS)
        self.check_paper_keys()
        usual = PaperOptions()
        if self.method != "paper" and (changed := [key for key in vars(usual) if vars(self)[key] != vars(usual)[key]]):
            raise UserError(f"{changed[0]}= belongs to the paper's method. Add method=paper, or leave it out.")
        if self.k != "auto" and str(self.k) not in map(str, range(1, MOST_CLUSTERS + 1)):
            raise UserError(f"k={self.k} is not a number of clusters. Give one from 1 to {MOST_CLUSTERS}, or k=auto.")
        if min(self.threshold, self.seed) < 0 or self.seed >= 2**31:
            raise UserError(f"min_letters and seed are whole numbers from 0, and seed is below {2**31}.")

    @property
    def wanted(self) -> int | None:
        return None if self.k == "auto" else int(self.k)

    @property
    def threshold(self) -> int:
        return _MIN_LETTERS[self.method] if self.min_letters is None else self.min_letters
