"""Starting from an earlier network, without forgetting what it knew."""

from collections.abc import Sequence

from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.torch_engine import TorchEngine
from dialectmt.ragged import Arrays

SHARES = (1.0, 0.75, 0.5)  # of the way from the earlier weights to the new ones


def inherit_weights(engine: TorchEngine, parent: Arrays) -> None:
    """The parent may have fewer tokens and labels. A new label starts as the mean of the old ones."""
    weights = engine.weights()
    for name, array in weights.items():
        if "label_embedding" in name or "generator" in name:
            array[:] = parent[name].mean(0)
        array[: len(parent[name])] = parent[name]
    engine.load(weights)


def draw_back(engine: TorchEngine, parent: Arrays, dev: Sequence[Sentence]) -> None:
    """Moves the weights back towards the parent's as far as helps on dev, which keeps the old dialects as they were."""
    new = engine.weights()

    def blend(share: float) -> float:
        blended = {name: array.copy() for name, array in new.items()}
        for name, old in parent.items():
            blended[name][: len(old)] = old + share * (new[name][: len(old)] - old)
        engine.load(blended)
        return float(engine.score(dev).sum())

    blend(max(SHARES, key=blend))
