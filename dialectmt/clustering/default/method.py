"""The default method from end to end: learn from a sample of passages, then assign every text."""

from collections.abc import Sequence

import numpy as np

from dialectmt.clustering.default.mixture import Mixture, Solution, Stage, one_hot
from dialectmt.clustering.default.passages import WordSplitter, cut
from dialectmt.clustering.default.spectral import embed
from dialectmt.clustering.fit import PLOT_AXES, Fit, check_enough, k_means, principal_axes, sample, sums_by, unit_rows
from dialectmt.hashing import batches
from dialectmt.ragged import Floats, Ints

_SAMPLE_PASSAGES, _SAMPLE_CHARACTERS = 30_000, 2_500_000
_MOST_DIMENSIONS = 60
# Correspondences lead at first, to pull the clusters away from topics. At the end the words have their full say.
_TRIAL = (Stage(6, variant_weight=0.4), Stage(3, variant_weight=0.15))
_FINISH = (Stage(8, variant_weight=0.4), Stage(20, variant_weight=0.15), Stage(25, 0.2, least_sharpening=4))
_STARTS, _CLUSTERS_IN_ALL_STARTS = 12, 100
# One more cluster must gain this much log-likelihood per word, and this share of the largest gain.
_LEAST_GAIN, _SHARE_OF_BEST_GAIN = 0.008, 0.1
# Splitting mere noise gains up to this, over the root of the number of passages.
_CHANCE_GAIN = 0.25
_MOST_PROPOSED, _PATIENCE = 20, 2


def fit_default(texts: Sequence[str], k: int | None, unspaced: bool, seed: int) -> Fit:
    """Cluster romanised texts. Memory and the time spent learning do not grow past the size of the sample."""
    parts = [(passage, owner) for owner, text in enumerate(texts) for passage in cut(text)]
    passages, owners = [passage for passage, _ in parts], np.array([owner for _, owner in parts])
    drawn = sample(passages, _SAMPLE_PASSAGES, _SAMPLE_CHARACTERS, seed)
    splitter = WordSplitter(drawn, unspaced)
    # Copies of a passage would vouch for each other, so each counts once.
    distinct: dict[tuple[str, ...], int] = {}
    row_of = {text: distinct.setdefault(words, len(distinct)) for text in drawn if (words := splitter.split(text))}
    check_enough(len(distinct), k)
    rows = np.array([row_of.get(passage, -1) for passage in passages])

    mixture = Mixture(list(distinct), splitter.joiner)
    points = embed(mixture.words, mixture.holds, min(max(3 * (k or 10), PLOT_AXES), _MOST_DIMENSIONS), seed)
    trials: list[dict[str, object]] = []
    k = k or _propose_k(mixture, points, seed, trials)
    starts = min(_STARTS, max(1, _CLUSTERS_IN_ALL_STARTS // k))
    solution = _refine(mixture, _best_start(mixture, points, k, starts, seed).shares, _FINISH)

    logits, tables = solution.logits[rows], mixture.tables(solution)
    rest = np.flatnonzero(rows < 0)
    unseen = [passages[index] for index in rest]
    for batch in batches(unseen):
        logits[rest[batch]] = mixture.logits([splitter.split(passage) for passage in unseen[batch]], tables)
    scores = sums_by(owners, logits - logits.mean(axis=1, keepdims=True), len(texts)) + solution.sizes
    scores /= np.sqrt([len(text) for text in texts])[:, None]
    plot = _plot(points[rows[rows >= 0], : max(2 * k, PLOT_AXES)], owners[rows >= 0], len(texts))
    description = f"Self-trained on words, n-grams and sound correspondences in {len(distinct):,} passages"
    return Fit(scores.argmax(axis=1), scores, plot, description, mixture.correspondences, trials)


def _refine(mixture: Mixture, shares: Floats, stages: Sequence[Stage]) -> Solution:
    for stage in stages:
        solution = mixture.refine(shares, stage)
        shares = solution.shares
    return solution


def _best_start(mixture: Mixture, points: Floats, k: int, starts: int, seed: int) -> Solution:
    def attempt(number: int) -> Solution:
        vectors = points[:, : k * (2, 1, 3)[number % 3]]
        # Directions alone divide evenly; lengths let a small, distant group stand apart.
        clusters = k_means(vectors if number % 4 == 1 else unit_rows(vectors), k, 1, (seed * _STARTS + number) % 2**32)
        return _refine(mixture, one_hot(clusters, k), _TRIAL)

    return max(map(attempt, range(starts)), key=lambda found: mixture.fit_of(found.clusters))


def _propose_k(mixture: Mixture, points: Floats, seed: int, trials: list[dict[str, object]]) -> int:
    proposed, best_fit, best_gain = 1, mixture.fit_of(np.zeros(len(points), int)), 0.0
    for k in range(2, min(_MOST_PROPOSED, len(points) // 2) + 1):
        gain = mixture.fit_of(_best_start(mixture, points, k, 3, seed).clusters) - best_fit
        trials.append({"k": k, "gain per word": round(gain, 4)})
        best_fit, best_gain = best_fit + max(gain, 0), max(best_gain, gain)
        if gain >= max(_LEAST_GAIN, _CHANCE_GAIN / len(points) ** 0.5, _SHARE_OF_BEST_GAIN * best_gain):
            proposed = k
        elif k - proposed >= _PATIENCE:
            break
    return proposed


def _plot(points: Floats, owners: Ints, count: int) -> Floats:
    placed = np.unique(owners)
    vectors = unit_rows(sums_by(owners, points, count)[placed])
    mean, axes = principal_axes(vectors, PLOT_AXES)
    plot = np.full((count, PLOT_AXES), np.nan)
    plot[placed] = (vectors - mean) @ axes
    return plot
