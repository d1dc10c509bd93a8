"""Top-down clustering by cosine distance, optionally averaged with the sequence sharing rate."""

import numpy as np
from numpy.typing import NDArray

from dialectmt.clustering.fit import principal_axes, unit_rows
from dialectmt.clustering.paper.sharing import SequenceSharing
from dialectmt.ragged import Floats, Ints

_START_AXES, _ROUNDS = 3, 30


def divide(points: Floats, k: int, sharing: SequenceSharing | None = None) -> Ints:
    """Make the best split of any cluster until there are k.

    Each measure counts in proportion to what it scored on the first split, so that the two can be averaged.
    """
    points, clusters = unit_rows(points), np.zeros(len(points), int)
    if k == 1:
        return clusters
    candidates = {0: _splits(points, np.arange(len(points)), sharing)}
    scale = np.max([np.abs(gaps) for _, gaps in candidates[0]], axis=0).clip(1e-12)
    for new in range(1, k):
        offers = [((gaps / scale).mean(), old, moved) for old in candidates for moved, gaps in candidates[old]]
        _, old, moved = max(offers, key=lambda offer: offer[0])
        clusters[moved] = new
        candidates |= {each: _splits(points, np.flatnonzero(clusters == each), sharing) for each in (old, new)}
    return clusters


def _splits(points: Floats, members: Ints, sharing: SequenceSharing | None) -> list[tuple[Ints, Floats]]:
    """Ways to halve a cluster, starting from its principal axes: who moves out, and the gap by each measure."""
    if len(members) < 2:
        return []
    mean, axes = principal_axes(points[members], _START_AXES)
    found = []
    for along in ((points[members] - mean) @ axes).T:
        side = np.argsort(np.argsort(along)) >= len(members) // 2
        for _ in range(_ROUNDS):
            margins = _margins(points, members, side, sharing)
            new = (margins / margins.std(axis=1, keepdims=True).clip(1e-12)).mean(axis=0) > 0
            if new.all() or not new.any() or (new == side).all():
                break
            side = new
        # The gap between the halves, weighted as in Ward's method, or a lone outlier would always win.
        gaps = (margins[:, side].mean(axis=1) - margins[:, ~side].mean(axis=1)) * side.sum() * (~side).mean()
        found.append((members[side], gaps))
    return found


def _margins(points: Floats, members: Ints, side: NDArray[np.bool_], sharing: SequenceSharing | None) -> Floats:
    """Measures by members: how much closer each is to the true side than to the false one."""
    sides = np.column_stack([~side, side]).astype(float)
    closeness = [points[members] @ unit_rows(sides.T @ points[members]).T]
    if sharing is not None:
        # Per pair of letters, since long sentences share more with everything.
        lengths = sharing.lengths[members, None]
        others = (sides * lengths).sum(axis=0) - sides * lengths
        rates = sharing.totals(members, sides) / (lengths * others).clip(1)
        closeness.append(rates - rates.mean(axis=0))
    return np.array([measure[:, 1] - measure[:, 0] for measure in closeness])
