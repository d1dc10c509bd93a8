"""The decoder's attention over its hints. A hint has a say for as long as the output has followed it."""

from typing import Any

from dialectmt.nmt.encoding.batches import Chunks, Tensor
from dialectmt.nmt.encoding.vocabulary import PAD
from dialectmt.nmt.lookup.hints import FEATURES
from dialectmt.nmt.networks.network import Backend, Tensors

SIZE = 32
REMAINING = 8


class HintReader:
    def __init__(self, ops: Backend, vocabulary_size: int) -> None:
        self._ops = ops
        self.layers: Any = ops.Layers(
            widen=ops.Linear(FEATURES, 2 * SIZE),
            describe=ops.Linear(2 * SIZE, SIZE),
            token=ops.Embedding(vocabulary_size, SIZE, 0.3),
            remaining=ops.Embedding(REMAINING, SIZE, 0.3),
            position=ops.Embedding(REMAINING, SIZE, 0.3),
        )

    def start(self, chunks: Chunks) -> tuple[Tensors, Tensors]:
        """The memory, and the state: which hints are still followed, and how far."""
        ops, layers, hints = self._ops, self.layers, chunks.hints
        with ops.full_precision(hints):
            described = layers.describe(ops.relu(layers.widen(chunks.hint_features)))
        lengths = (hints[:, 1:] != PAD).sum(1)
        return (hints, lengths, described), (lengths > 0, ops.xp.zeros_like(chunks.lengths))

    def read(self, memory: Tensors, state: Tensors, previous: Tensor, queries: Tensor) -> tuple[Tensors, Tensors]:
        """Each hint's next token and weight [chunks, steps, hints] and what they say together; then the state."""
        ops, xp, layers = self._ops, self._ops.xp, self.layers
        (hints, lengths, described), (followed, position), (count, steps) = memory, state, previous.shape
        places = position[:, None] + xp.arange(steps + 1, device=hints.device)  # [chunks, steps + 1]
        tokens = hints[xp.arange(count, device=hints.device)[:, None], places.clip(max=hints.shape[1] - 1)]
        strayed, tokens = tokens[:, :-1] != previous[..., None], tokens[:, 1:]
        followed = (~strayed if steps == 1 else strayed.cumsum(1) == 0) & followed[:, None] & (tokens != PAD)

        keys = layers.token(tokens)
        keys += described[:, None]
        keys += layers.remaining((lengths[:, None] - places[:, 1:, None]).clip(0, REMAINING - 1))
        keys += layers.position(places[:, :-1, None].clip(max=REMAINING - 1))
        keys = ops.relu(keys)
        scores = xp.where(followed, ops.dots(keys, queries), -1e9)
        # The rest of the weight follows no hint.
        weights = ops.softmax(xp.concatenate([xp.zeros_like(scores[..., :1]), scores], -1))[..., 1:]
        return (tokens, weights, ops.blend(keys, weights)), (followed[:, -1], position + steps)
