"""The layers of the context network in PyTorch, for training and for GPUs. `numpy_backend` has the same names."""

import torch
from torch import Tensor, nn

from dialectmt.nmt.networks import fused_lstm, noise
from dialectmt.nmt.training import lanes
from dialectmt.ragged import Floats

xp, Linear, LSTM = torch, nn.Linear, fused_lstm.LSTM
sigmoid, relu, float32 = torch.sigmoid, torch.relu, Tensor.float
uniform, dropped, side_by_side = noise.uniform, noise.dropped, lanes.side_by_side


class Layers(nn.ModuleDict):
    def __init__(self, **layers: nn.Module) -> None:
        super().__init__(layers)


class Embedding(nn.Embedding):
    def __init__(self, count: int, size: int, std: float = 1.0) -> None:
        super().__init__(count, size, _weight=std * torch.randn(count, size))


def states(layer: nn.Module, inputs: Tensor, _: Tensor) -> Tensor:
    return layer(inputs)[0]


def rows(table: Tensor, numbers: Tensor) -> Tensor:
    return table.index_select(0, numbers.flatten()).view(*numbers.shape, *table.shape[1:])


def added(table: Tensor, columns: Tensor, values: Tensor) -> Tensor:
    return table.scatter_add(-1, columns.long().expand_as(values), values)


def softmax(scores: Tensor) -> Tensor:
    return scores.softmax(-1)


def total(values: Tensor) -> Tensor:
    return values.sum(-1, keepdim=True)


def full_precision(tensor: Tensor) -> torch.autocast:
    return torch.autocast(tensor.device.type, enabled=False)


def dots(vectors: Tensor, query: Tensor) -> Tensor:
    return (vectors * query[..., None, :]).sum(-1)


def blend(vectors: Tensor, weights: Tensor) -> Tensor:
    return (vectors * weights[..., None]).sum(-2)


def to_numpy(values: Tensor) -> Floats:
    return values.numpy(force=True)
