import re

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score

from dialectmt.dialectometry.distances import Distances, cosine_distances
from dialectmt.dialectometry.projections import mds, pca, tsne
from dialectmt.dialectometry.trees import grow_tree

NAMES = list("abcdefghijkl")
GROUPS = np.repeat([0, 1, 2], 4)


@pytest.fixture
def vectors():
    rng = np.random.default_rng(0)
    return rng.normal(size=(3, 80))[GROUPS] + rng.normal(0, 0.4, (12, 80))


def test_cosine_distances(vectors):
    assert cosine_distances(NAMES, vectors, "").pairs == pytest.approx(pdist(vectors, "cosine"))


@pytest.mark.parametrize("linkage", ["ward", "average"])
@pytest.mark.parametrize("with_evidence", [True, False])
def test_real_clusters_are_stable_and_chance_ones_are_not(vectors, linkage, with_evidence):
    distances = cosine_distances(NAMES, vectors, "")
    tree = grow_tree(distances if with_evidence else Distances(NAMES, distances.matrix, ""), linkage, 100, seed=1)
    assert adjusted_rand_score(tree.labels(3), GROUPS) == 1
    assert [tree.stability[node] for node in tree.cut(3)] == [1, 1, 1]
    assert np.mean([share for share, of in zip(tree.stability, tree.members, strict=True) if 1 < len(of) < 4]) < 0.7
    for count in range(1, 13):
        assert adjusted_rand_score(tree.labels(count), fcluster(tree.merges, count, "maxclust")) == 1


def test_newick_quotes_names_and_has_branch_lengths():
    tree = grow_tree(Distances(["a", "b", "c"], squareform([1.0, 9, 9]), ""), "average", 10, seed=1)
    text = tree.newick(["O'Hara (N)", "鳩間", "x:y"])
    assert re.fullmatch(r"\(.*\);", text)
    assert all(part in text for part in ["'O''Hara (N)':1", "'鳩間':1", ")100:8", "'x:y':9"])


def test_mds_recovers_a_plane():
    distances = pdist(np.random.default_rng(0).normal(size=(10, 2)))
    projection = mds(squareform(distances))
    assert pdist(projection.points) == pytest.approx(distances)
    assert projection.explained[:2].sum() == pytest.approx(1)


def test_pca_agrees_with_scikit_learn(vectors):
    theirs, ours = PCA(3).fit(vectors), pca(vectors)
    assert ours.explained == pytest.approx(theirs.explained_variance_ratio_)
    assert np.abs(ours.points) == pytest.approx(np.abs(theirs.transform(vectors)))


def test_tsne_keeps_groups_together(vectors):
    points = tsne(squareform(pdist(vectors)), seed=1).points
    nearest = np.argsort(squareform(pdist(points)), axis=1)[:, 1:4]
    assert (GROUPS[nearest] == GROUPS[:, None]).all()
