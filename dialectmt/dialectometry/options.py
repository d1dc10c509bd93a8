"""The keys of an atlas. They are checked before any work starts."""

from dataclasses import dataclass

from dialectmt.errors import UserError, check_choice

CHOICES = {
    "vectors": ("derived", "labels"),
    "layout": ("auto", "parallel", "long", "site_rows", "item_rows"),
    "costs": ("plain", "pmi"),
    "linkage": ("ward", "average"),
}
_RANGES = {"clusters": (1, 24), "resamples": (1, 10_000), "seed": (0, 2**32 - 1)}


@dataclass
class AtlasOptions:
    # The source of the distances: exactly one of these three.
    run: str | None = None
    corpus: str | None = None
    distances: str | None = None
    sites: str | None = None
    vectors: str = "derived"
    layout: str = "auto"
    costs: str = "plain"
    clusters: int | None = None  # by default the root of the number of dialects, up to 6
    linkage: str = "ward"  # which of the two trees is cut into clusters
    centre: str | None = None
    reference: str | None = None  # the site that the map of distances starts from; by default the centre
    resamples: int = 200
    seed: int = 1

    def check(self) -> None:
        given = [key for key in ("run", "corpus", "distances") if getattr(self, key)]
        if len(given) != 1:
            found = f", not {' and '.join(given)}" if given else ""
            raise UserError(f"An atlas needs one of run=, corpus= and distances={found}.")
        for key, choices in CHOICES.items():
            check_choice(key, getattr(self, key), choices)
        for key, (least, most) in _RANGES.items():
            if (value := getattr(self, key)) is not None and not least <= value <= most:
                raise UserError(f"{key}={value} is out of range. Choose from {least} to {most}.")
        if self.vectors == "labels" and not self.run:
            raise UserError("vectors=labels takes the label vectors of a model. Give run=, or drop the key.")
        if self.costs == "pmi" and (self.distances or self.vectors == "labels"):
            raise UserError("costs=pmi compares word forms, which this source does not have. Drop the key.")
