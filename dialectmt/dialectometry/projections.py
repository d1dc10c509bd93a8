"""Dialects as points: classical MDS, PCA and t-SNE."""

from dataclasses import dataclass

import numpy as np

from dialectmt.ragged import Floats

DIMENSIONS = 3


@dataclass(frozen=True)
class Projection:
    points: Floats  # [dialect, dimension]
    explained: Floats | None = None  # each dimension's share of the variance


def principal_coordinates(squared_distances: Floats) -> Floats:
    """Points whose squared distances match as well as any can, one dimension per dialect, the widest first."""
    centred = squared_distances - squared_distances.mean(axis=0)
    return _from_inner_products((centred.mean(axis=1, keepdims=True) - centred) / 2)


def mds(matrix: Floats) -> Projection:
    return _leading(principal_coordinates(matrix**2))


def pca(features: Floats) -> Projection:
    centred = features - features.mean(axis=0)
    return _leading(_from_inner_products(centred @ centred.T))


def tsne(matrix: Floats, seed: int) -> Projection:
    from sklearn.manifold import TSNE

    start = mds(matrix).points[:, :2]
    if not start.any():
        return Projection(start)
    model = TSNE(
        metric="precomputed",
        perplexity=min(30.0, max(1.5, (len(matrix) - 1) / 4)),
        # From MDS, so that the picture keeps the overall layout and hardly depends on the seed.
        init=1e-4 * (start / start[:, 0].std() + np.random.default_rng(seed).normal(0, 0.01, start.shape)),
        method="exact" if len(matrix) <= 200 else "barnes_hut",
        learning_rate=max(len(matrix) / 12, 2.0),  # the library's floor of 50 scatters a few dozen points
        random_state=seed,
    )
    return Projection(model.fit_transform(matrix / matrix.mean()).astype(float))


def _from_inner_products(products: Floats) -> Floats:
    variances, axes = np.linalg.eigh(products)
    points: Floats = (axes * np.sqrt(variances.clip(min=0)))[:, ::-1]
    # An eigenvector's sign is arbitrary; fixing it keeps pictures the same from machine to machine.
    points *= np.sign(points[np.abs(points).argmax(axis=0), np.arange(len(points))])
    return points


def _leading(points: Floats) -> Projection:
    points = np.pad(points, ((0, 0), (0, DIMENSIONS)))
    variances = (points**2).sum(axis=0)
    return Projection(points[:, :DIMENSIONS], variances[:DIMENSIONS] / (variances.sum() or 1))
