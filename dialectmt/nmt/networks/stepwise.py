"""Layers that are applied once per step of a Python loop, at about the cost of one large product.

Left to itself, autograd makes a full-sized weight gradient at every step, and sums them.
"""

from typing import Any

import torch
from torch import Tensor, nn

Uses = list[tuple[Tensor, Tensor]]  # each step's input, and the gradient of its output

# PyTorch gives float32 products to MKL, which on AMD's CPUs has under half of oneDNN's speed.
_PREFERS_ONEDNN = torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available()


class StepLinear:
    """`inputs @ weight.T + bias`, for one pass through the network."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        kind = weight.device.type
        dtype = torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else weight.dtype
        self._uses: Uses = []
        self._weight = _Weight.apply(weight.to(dtype), self._uses)
        self._bias = None if bias is None else bias.to(dtype)

    def __call__(self, inputs: Tensor) -> Tensor:
        outputs = _Use.apply(inputs.to(self._weight.dtype), self._weight, self._uses)
        return outputs if self._bias is None else outputs + self._bias


def lstm_step(gates: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
    """The next hidden state and cell, from gates in the order of PyTorch's LSTM."""
    enter, keep, new, show = gates.chunk(4, 1)
    cell = torch.addcmul(keep.sigmoid() * cell, enter.sigmoid(), new.tanh())
    return show.sigmoid() * cell.tanh(), cell


def unrolled(lstm: nn.LSTM, inputs: Tensor, rows: Tensor) -> tuple[Tensor, tuple[Tensor, Tensor]]:
    """`lstm(inputs[rows])` for one layer and direction, with `rows` [time, batch]. An input is multiplied only once."""
    input_weight, hidden_weight, input_bias, hidden_bias = lstm.parameters()
    recur, gates = StepLinear(hidden_weight), StepLinear(input_weight, input_bias + hidden_bias)(inputs)
    first, *rest = nn.functional.embedding(rows, gates).unbind()
    hidden, cell = lstm_step(first, first.new_zeros(()))
    outputs = [hidden]
    for known in rest:
        hidden, cell = lstm_step(recur(hidden) + known, cell)
        outputs.append(hidden)
    return torch.stack(outputs), (hidden[None], cell[None])


class _Use(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, uses: Uses) -> Tensor:
        context.save_for_backward(inputs, weight)
        context.uses = uses
        return _product(inputs, weight.T)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, None, None]:
        inputs, weight = context.saved_tensors
        context.uses.append((inputs.detach(), gradient))
        return _product(gradient, weight) if context.needs_input_grad[0] else None, None, None


class _Weight(torch.autograd.Function):
    """Autograd comes here after all of the weight's uses."""

    @staticmethod
    def forward(context: Any, weight: Tensor, uses: Uses) -> Tensor:
        context.set_materialize_grads(False)
        context.uses = uses
        return weight.detach()

    @staticmethod
    def backward(context: Any, _: None) -> tuple[Tensor, None]:
        inputs, gradients = (torch.cat(side) if len(side) > 1 else side[0] for side in zip(*context.uses, strict=True))
        context.uses.clear()
        return _product(gradients.T, inputs), None


def _product(left: Tensor, right: Tensor) -> Tensor:
    if _PREFERS_ONEDNN and left.is_cpu and left.dtype == torch.float32:
        return torch.ops.mkldnn._linear_pointwise(left, right.T, None, "none", [], "")
    return left @ right
