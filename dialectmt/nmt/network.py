"""What the trainer and the search need of a network."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import torch
from torch import Tensor, nn

from dialectmt.nmt.batches import Chunks, Text

Tensors = tuple[Tensor, ...]


class Decoded(NamedTuple):
    log_probabilities: Tensor  # [chunks, steps, vocabulary]
    attention: Tensor  # [chunks, steps, slots]
    state: Tensors


class Network(nn.Module, ABC):
    """An LSTM encoder-decoder with attention. Memories and states have one row per chunk, so search can pick rows."""

    label_embedding: nn.Embedding

    @abstractmethod
    def encode(self, text: Text) -> Tensors: ...

    @abstractmethod
    def start(self, encoded: Tensors, chunks: Chunks) -> tuple[Tensors, Tensors]:
        """The memory that each chunk's decoder attends to, and its first state."""

    @abstractmethod
    def decode(self, memory: Tensors, state: Tensors, previous: Tensor) -> Decoded:
        """Reads the tokens `previous` [chunks, steps] and predicts the one after each."""


def attend(queries: Tensor, keys: Tensor, values: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
    """Weights [chunks, steps, slots] and what they read [chunks, steps, size]."""
    # These products are small and of ever-changing shapes, for which bfloat16 is slower.
    with torch.autocast(keys.device.type, enabled=False):
        weights = queries.float().bmm(keys.float().transpose(1, 2)).masked_fill(padding[:, None], -1e9).softmax(-1)
        return weights, weights.bmm(values.float())
