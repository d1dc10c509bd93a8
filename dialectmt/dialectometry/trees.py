"""Hierarchical clustering, with how stable each cluster is under resampling."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster import hierarchy

from dialectmt.dialectometry.distances import Distances
from dialectmt.ragged import Floats, Ints


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered as in scipy: the dialects first, then each merge in turn."""

    merges: Floats  # scipy's linkage matrix
    members: list[frozenset[int]]  # of each node
    stability: list[float]  # of each node: the share of resampled trees that have exactly its members as a cluster

    @property
    def size(self) -> int:
        return len(self.merges) + 1

    @property
    def heights(self) -> Floats:
        return np.concatenate([np.zeros(self.size), self.merges[:, 2]])

    @property
    def leaf_order(self) -> list[int]:
        return [int(leaf) for leaf in hierarchy.leaves_list(self.merges)]

    def children(self, node: int) -> tuple[int, int]:
        first, second = self.merges[node - self.size, :2]
        return int(first), int(second)

    def cut(self, count: int) -> list[int]:
        """The nodes of `count` clusters, in the order of the leaves."""
        nodes = [len(self.members) - 1]
        while len(nodes) < count:
            place = nodes.index(max(nodes))
            nodes[place : place + 1] = self.children(nodes[place])
        return nodes

    def labels(self, count: int) -> Ints:
        labels = np.zeros(self.size, dtype=np.intp)
        for cluster, node in enumerate(self.cut(count)):
            labels[list(self.members[node])] = cluster
        return labels

    def newick(self, names: Sequence[str]) -> str:
        """Names are always quoted; an inner node's label is its stability in percent."""
        heights = self.heights
        texts = ["'" + name.replace("'", "''") + "'" for name in names]
        for node in range(self.size, len(heights)):
            branches = (f"{texts[child]}:{heights[node] - heights[child]:.6g}" for child in self.children(node))
            support = round(100 * self.stability[node]) if node < len(heights) - 1 else ""
            texts.append(f"({','.join(branches)}){support}")
        return f"{texts[-1]};"


def grow_tree(distances: Distances, linkage: str, resamples: int, seed: int) -> Tree:
    merges = hierarchy.linkage(distances.pairs, linkage, optimal_ordering=True)
    members = _members(merges)
    seen: Counter[frozenset[int]] = Counter()
    for pairs in distances.resample(resamples, np.random.default_rng(seed)):
        seen.update(set(members).intersection(_members(hierarchy.linkage(pairs, linkage))))
    return Tree(merges, members, [seen[cluster] / resamples for cluster in members])


def _members(merges: Floats) -> list[frozenset[int]]:
    members = [frozenset([leaf]) for leaf in range(len(merges) + 1)]
    for first, second in merges[:, :2].astype(int):
        members.append(members[first] | members[second])
    return members
