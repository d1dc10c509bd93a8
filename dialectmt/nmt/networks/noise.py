"""The random choices of training. Each thread has a generator of its own, so their timing changes no result."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
import torch
from torch import Tensor

_generator: ContextVar[torch.Generator | None] = ContextVar("generator", default=None)


@contextmanager
def seeded(keys: Sequence[int], device: torch.device) -> Iterator[None]:
    token = _generator.set(torch.Generator(device).manual_seed(int(np.random.default_rng(keys).integers(2**62))))
    try:
        yield
    finally:
        _generator.reset(token)


def uniform(shape: Sequence[int], device: torch.device) -> Tensor:
    return torch.rand(shape, device=device, generator=_generator.get())


def dropped(values: Tensor, rate: float, shape: Sequence[int] | None = None) -> Tensor:
    """Dropout, with a mask of this shape. On a CPU, PyTorch's own takes twice as long to draw it."""
    kept = uniform(shape or values.shape, values.device) >= rate
    return values * (kept.to(values.dtype) / (1 - rate))
