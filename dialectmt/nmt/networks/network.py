"""What the trainer and the search need of a network, and what a network needs of an array library."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from dialectmt.nmt.encoding.batches import Chunks, Tensor, Text

Tensors = tuple[Tensor, ...]
# The module `numpy_backend` or `torch_backend`. Both have the same layers and functions, and the library as `xp`.
Backend = Any


class Decoded(NamedTuple):
    log_probabilities: Tensor  # [chunks, steps, vocabulary]
    attention: Tensor  # [chunks, steps, slots]
    state: Tensors


class Network(ABC):
    """An LSTM encoder-decoder with attention. Memories and states have one row per chunk, so search can pick rows."""

    training = False

    @abstractmethod
    def label_table(self) -> Tensor: ...

    @abstractmethod
    def encode(self, text: Text) -> Tensors: ...

    @abstractmethod
    def start(self, encoded: Tensors, chunks: Chunks) -> tuple[Tensors, Tensors]:
        """The memory that each chunk's decoder attends to, and its first state."""

    @abstractmethod
    def decode(self, memory: Tensors, state: Tensors, previous: Tensor) -> Decoded:
        """Reads the tokens `previous` [chunks, steps] and predicts the one after each."""


def attend(ops: Backend, queries: Tensor, keys: Tensor, values: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
    """Weights [chunks, steps, slots] and what they read [chunks, steps, size]."""
    # These products are small and of ever-changing shapes, for which bfloat16 is slower.
    with ops.full_precision(keys):
        scores = ops.float32(queries) @ ops.float32(keys).mT
        weights = ops.softmax(ops.xp.where(padding[:, None], -1e9, scores))
        return weights, weights @ ops.float32(values)
