"""The layers of the context network in NumPy, for translating on a CPU.

PyTorch takes longer to import than most files take to translate, and its overhead per operation is twice NumPy's.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from dialectmt.ragged import Floats, Ints

xp = np


class Layers(SimpleNamespace):
    """Holds other layers or, until `load` brings them, the shapes of weights. Names and shapes are PyTorch's."""

    def load(self, weights: Mapping[str, Floats]) -> None:
        slots = dict(self._slots(""))
        if {name: getattr(*slot) for name, slot in slots.items()} != {name: one.shape for name, one in weights.items()}:
            raise ValueError("the weights do not fit the network")
        for name, slot in slots.items():
            setattr(*slot, weights[name])

    def _slots(self, prefix: str) -> Iterator[tuple[str, tuple["Layers", str]]]:
        for name, value in vars(self).items():
            yield from (
                value._slots(f"{prefix}{name}.") if isinstance(value, Layers) else [(prefix + name, (self, name))]
            )


class Embedding(Layers):
    def __init__(self, count: int, size: int, std: float = 1.0) -> None:
        super().__init__(weight=(count, size))

    def __call__(self, numbers: Ints) -> Floats:
        return self.weight.take(numbers, 0)


class Linear(Layers):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(weight=(outputs, inputs), bias=(outputs,))

    def __call__(self, inputs: Floats) -> Floats:
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ self._transposed
        outputs += self.bias
        return outputs.reshape(*inputs.shape[:-1], -1)

    @cached_property
    def _transposed(self) -> Floats:
        return self.weight.T.copy()


class LSTM(Layers):
    def __init__(self, inputs: int, hidden: int) -> None:
        gates = 4 * hidden
        super().__init__(
            weight_ih_l0=(gates, inputs), weight_hh_l0=(gates, hidden), bias_ih_l0=(gates,), bias_hh_l0=(gates,)
        )

    def __call__(
        self, inputs: Floats, state: tuple[Floats, Floats] | None = None, lengths: Ints | None = None
    ) -> tuple[Floats, tuple[Floats, ...]]:
        """`inputs` is [time, rows, size], and each part of the state [1, rows, hidden].

        With `lengths`, leading rows that have ended are skipped, and the final state is that of the others.
        """
        steps, rows, size = inputs.shape
        outputs = np.zeros((steps, rows, self._matrices.shape[2]), np.float32)
        hidden, cell = (part[0] for part in state) if state else (outputs[0], outputs[0])
        # One product takes the input, the state and, through a column of ones, the bias.
        joined = np.empty((rows, self._matrices.shape[1]), np.float32)
        joined[:, -1] = 1
        goings = [rows] * steps if lengths is None else (np.maximum.accumulate(lengths)[:, None] > range(steps)).sum(0)
        for step, going in enumerate(goings):
            joined[:going, :size], joined[:going, size:-1] = inputs[step, -going:], hidden[-going:]
            gates = joined[:going] @ self._matrices
            keep_new, keep_old, show, new = np.tanh(gates, out=gates)
            gates[:3] *= 0.5
            gates[:3] += 0.5
            cell = cell[-going:] * keep_old
            new *= keep_new
            cell += new
            hidden = np.tanh(cell, out=outputs[step, -going:])
            hidden *= show
        return outputs, (hidden[None], cell[None])

    @cached_property
    def _matrices(self) -> Floats:
        """[gate, inputs, hidden], the sigmoid gates first and halved, since sigmoid(x) = (tanh(x / 2) + 1) / 2."""
        joined = np.column_stack([self.weight_ih_l0, self.weight_hh_l0, self.bias_ih_l0 + self.bias_hh_l0])
        matrices = joined.reshape(4, -1, joined.shape[1])[[0, 1, 3, 2]].mT.copy()
        matrices[:3] *= 0.5
        return matrices


def states(layer: LSTM, inputs: Floats, lengths: Ints) -> Floats:
    """The layer's outputs. Those beyond a row's length may be anything."""
    return layer(inputs, lengths=lengths)[0]


def rows(table: Any, numbers: Ints) -> Any:
    return table.take(numbers, 0)


def added(table: Floats, columns: Ints, values: Floats) -> Floats:
    """`table` with each value added at its column of the last axis."""
    starts = np.arange(0, table.size, table.shape[-1]).reshape(*table.shape[:-1], 1)
    flat = table.reshape(-1)
    np.add.at(flat, (starts + columns).ravel(), values.ravel())
    return flat.reshape(table.shape)


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    weights /= total(weights)
    return weights


def total(values: Floats) -> Floats:
    """Over the last axis, which stays. `sum` is slow over a short one."""
    return np.einsum("...i->...", values)[..., None]


def sigmoid(values: Floats) -> Floats:
    return 0.5 * np.tanh(0.5 * values) + 0.5


def relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


def float32(values: Floats) -> Floats:
    return values


def full_precision(_: Floats) -> AbstractContextManager[None]:
    return nullcontext()


def dots(vectors: Floats, query: Floats) -> Floats:
    """[..., count, size] with [..., size]."""
    return (vectors @ query[..., None])[..., 0]


def blend(vectors: Floats, weights: Floats) -> Floats:
    """[..., count, size] with [..., count]."""
    return (weights[..., None, :] @ vectors)[..., 0, :]


def side_by_side(_: Layers, branches: Sequence[Callable[[Floats], Floats]], inputs: Floats) -> list[Floats]:
    return [branch(inputs) for branch in branches]


def to_numpy(values: Floats) -> Floats:
    return values
