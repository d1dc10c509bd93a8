"""Gives a CPU's cores whole tasks, such as one direction of a layer, and not parts of each operation.

A small network's operations are too short to share. And PyTorch's threads wait for one another after each of them,
so that one other busy program can make a step tens of times slower.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, reduce
from operator import call
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

Result = TypeVar("Result")
Branch = Callable[..., Tensor]

_map: ContextVar[Callable[..., Iterator[Any]] | None] = ContextVar("map", default=None)


@contextmanager
def opened() -> Iterator[None]:
    """As many lanes as PyTorch had threads. Outside this, tasks simply run in turn."""
    threads = torch.get_num_threads()
    with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
        token = _map.set(pool.map if threads > 1 else map)
        torch.set_num_threads(1)
        try:
            yield
        finally:
            _map.reset(token)
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(threads)


def run(tasks: Sequence[Callable[[], Result]]) -> list[Result]:
    """Autocast and the gradient mode belong to a thread, so a task must set them. The longest should come first."""
    return list((_map.get() or map)(call, tasks))


def side_by_side(module: nn.Module, branches: Sequence[Branch], *inputs: Tensor) -> Sequence[Tensor]:
    """Each `branch(*inputs)`, in a lane both now and in the backward pass. They may use the module's parameters."""
    if not (_map.get() and torch.is_grad_enabled()):
        return [branch(*inputs) for branch in branches]
    return _Fork.apply(branches, len(inputs), *inputs, *module.parameters())


class _Fork(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, branches: Sequence[Branch], count: int, *tensors: Tensor) -> tuple[Tensor, ...]:
        inputs = [tensor.detach().requires_grad_() for tensor in tensors[:count]]
        dtype, is_cast = torch.get_autocast_dtype("cpu"), torch.is_autocast_enabled("cpu")

        def follow(branch: Branch) -> Tensor:
            # Lanes must not share autocast's copies of the weights.
            with torch.enable_grad(), torch.autocast("cpu", dtype, is_cast, cache_enabled=False):
                return branch(*inputs)

        context.sources = [*inputs, *tensors[count:]]
        context.outputs = run([partial(follow, branch) for branch in branches])
        return tuple(output.detach() for output in context.outputs)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        pairs = zip(context.outputs, gradients, strict=True)
        found = run(
            [partial(torch.autograd.grad, output, context.sources, own, allow_unused=True) for output, own in pairs]
        )
        # Summed in a fixed order, so that the result does not depend on the number of lanes.
        terms = ([term for term in column if term is not None] for column in zip(*found, strict=True))
        return None, None, *(reduce(torch.add, column) if column else None for column in terms)
