"""Starting from an earlier network, without forgetting what it knew."""

from collections.abc import Sequence

from dialectmt.nmt.engine import Engine
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.storage import copy_weights

SHARES = (1.0, 0.75, 0.5)  # of the way from the earlier weights to the new ones


def inherit_weights(engine: Engine, parent: Engine) -> None:
    """The parent may have fewer tokens and labels. A new label starts as the mean of the old ones."""
    inherited = parent.module.state_dict()
    for name, tensor in engine.module.state_dict().items():
        if "label_embedding" in name or "generator" in name:
            tensor[:] = inherited[name].mean(0)
        tensor[: len(inherited[name])] = inherited[name]


def draw_back(engine: Engine, parent: Engine, dev: Sequence[Sentence]) -> None:
    """Moves the weights back towards the parent's as far as helps on dev, which keeps the old dialects as they were."""
    old, new = copy_weights(parent), copy_weights(engine)

    def blend(share: float) -> float:
        for name, tensor in engine.module.state_dict().items():
            tensor[: len(old[name])] = old[name].lerp(new[name][: len(old[name])], share)
        return float(engine.score(dev).sum())

    blend(max(SHARES, key=blend))
