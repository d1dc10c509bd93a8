"""Memory in training: keeping it between steps, and going on in smaller parts when a device runs out of it."""

import ctypes
import logging
import platform
from collections.abc import Callable
from typing import TypeVar

import torch

from dialectmt.errors import UserError

log = logging.getLogger(__name__)

Result = TypeVar("Result")


def keep_freed_memory() -> None:
    """Otherwise glibc hands each step's weight-sized tensors back to the system, and the next step faults them in."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3  # from malloc.h
        ctypes.CDLL(None).mallopt(trim_threshold, 512 << 20)
        ctypes.CDLL(None).mallopt(mmap_threshold, 32 << 20)


class BackOff:
    """Remembers into how many parts a batch must be cut."""

    def __init__(self) -> None:
        self.parts = 1

    def __call__(self, work: Callable[[int], Result], size: int) -> Result:
        """`work(parts)` on a batch of `size` sentences. It may be called again, so a failure must leave no trace."""
        while True:
            try:
                return work(self.parts)
            except torch.OutOfMemoryError:
                if self.parts >= size:
                    raise UserError(
                        "The device has too little free memory for even one sentence. "
                        "Stop other programs on it, choose a smaller model, or use device=cpu."
                    ) from None
            # Only here has the exception let go of the tensors of the failed attempt.
            torch.cuda.empty_cache()
            self.parts *= 2
            log.warning("The device ran out of memory. Going on with each batch in %d parts", self.parts)
