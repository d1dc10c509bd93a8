"""The paper's method from end to end: encode, reduce by PCA, cluster, and sweep the settings."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dialectmt.clustering.fit import PLOT_AXES, Fit, check_enough, k_means, principal_axes, sample, sums_by, unit_rows
from dialectmt.clustering.options import PaperOptions
from dialectmt.clustering.paper.divisive import divide
from dialectmt.clustering.paper.encodings import alphabet_of, bigrams, sgt, unigrams
from dialectmt.clustering.paper.sharing import SequenceSharing
from dialectmt.ragged import Floats, Ints

log = logging.getLogger(__name__)

# Agglomerative clustering needs memory for every pair of sentences.
MOST_SENTENCES, _MOST_CHARACTERS = 10_000, 10_000_000
# By then the vector of a text has long settled.
_LETTERS_READ = 20_000
_LEAST_PER_CLUSTER, _MOST_PROPOSED = 5, 10
_SILHOUETTE_SAMPLE, _BATCH = 1500, 4096


class Space:
    """The vectors of some sentences under one encoding, and their principal axes."""

    def __init__(self, sequences: Sequence[str], options: PaperOptions, kappa: float) -> None:
        self._options, self._kappa, self._alphabet = options, kappa, alphabet_of(sequences)
        self.name = f"SGT, kappa {kappa:g}" if options.features == "sgt" else options.features
        self.vectors = self._encode(sequences)
        count = max(min(max(options.components), self.vectors.shape[1]), PLOT_AXES)
        self._mean, self._axes = principal_axes(self.vectors, count)
        self.points = (self.vectors - self._mean) @ self._axes

    def project(self, sequences: Sequence[str]) -> Floats:
        starts = range(0, len(sequences), _BATCH)
        return np.vstack([(self._encode(sequences[at : at + _BATCH]) - self._mean) @ self._axes for at in starts])

    def _encode(self, sequences: Sequence[str]) -> Floats:
        sequences = [sequence[:_LETTERS_READ] for sequence in sequences]
        if self._options.features != "sgt":
            vectors = (unigrams if self._options.features == "unigram" else bigrams)(sequences, self._alphabet)
        else:
            vectors = sgt(sequences, self._kappa, self._alphabet, self._options.root)
            if self._options.root:
                return unit_rows(vectors)
        # Without a root, the few largest features (in equation 1, pairs of rare letters) would be the whole vector.
        return unit_rows(np.sqrt(vectors))


@dataclass
class Trial:
    space: Space
    components: int
    k: int
    clusters: Ints

    @property
    def name(self) -> str:
        return f"{self.space.name}, {self.components} components"


def sweep(sequences: Sequence[str], ks: Sequence[int], options: PaperOptions, seed: int) -> Iterator[Trial]:
    """A clustering for every kappa, number of components and number of clusters."""
    from scipy.cluster.hierarchy import fcluster, linkage

    sharing = SequenceSharing(sequences) if options.clusterer == "ssr" else None
    for kappa in options.kappa if options.features == "sgt" else options.kappa[:1]:
        space = Space(sequences, options, kappa)
        for components in sorted({min(count, space.vectors.shape[1]) for count in options.components}):
            points = space.points[:, :components]
            if options.clusterer in ("ward", "complete") and len(points) > 1:
                tree = linkage(points, options.clusterer)
                partitions = [fcluster(tree, k, "maxclust") - 1 for k in ks]
            elif options.clusterer == "kmeans":
                partitions = [k_means(points, k, 10, seed) for k in ks]
            else:
                partitions = [divide(points, k, sharing) for k in ks]
            yield from (Trial(space, components, k, found) for k, found in zip(ks, partitions, strict=True))


def fit_paper(sequences: Sequence[str], k: int | None, threshold: int, options: PaperOptions, seed: int) -> Fit:
    """Cluster the sequences that reach the threshold; the others join the nearest centre. No label is looked at."""
    long_enough = [sequence for sequence in sequences if len(sequence) >= threshold]
    if len(set(long_enough)) < _LEAST_PER_CLUSTER * (k or 2):
        log.warning("Only %d texts reach %d letters, so the shorter ones are used too.", len(long_enough), threshold)
        long_enough = list(sequences)
    drawn = sample(long_enough, MOST_SENTENCES, _MOST_CHARACTERS, seed)
    check_enough(len(drawn), k)
    ks = [k] if k else list(range(2, min(_MOST_PROPOSED, len(drawn) - 1) + 1)) or [1]
    trials: list[dict[str, object]] = []
    best_score = -np.inf
    for trial in sweep(drawn, ks, options, seed):
        score = _silhouette(trial)
        trials.append({"features": trial.name, "k": trial.k, "silhouette": round(score, 4)})
        if score > best_score:
            best, best_score = trial, score

    points = best.space.project(sequences)
    sizes = np.bincount(best.clusters)
    centres = sums_by(best.clusters, best.space.points[:, : best.components], len(sizes)) / sizes.clip(1)[:, None]
    scores = points[:, : best.components] @ centres.T - (centres**2).sum(axis=1) / 2
    learnt = dict(zip(drawn, best.clusters, strict=True))
    clusters = np.array([learnt.get(*case) for case in zip(sequences, scores.argmax(axis=1), strict=True)])
    description = f"The paper's method ({best.name}, {options.clusterer}) on {len(drawn):,} texts"
    return Fit(clusters, scores, points[:, :PLOT_AXES], description, trials=trials)


def _silhouette(trial: Trial) -> float:
    """Measured before PCA, or the fewest components would always look best."""
    from sklearn.metrics import silhouette_score

    clusters = trial.clusters[:_SILHOUETTE_SAMPLE]
    if not 1 < len(set(clusters)) < len(clusters):
        return -1.0
    return float(silhouette_score(trial.space.vectors[:_SILHOUETTE_SAMPLE], clusters))
