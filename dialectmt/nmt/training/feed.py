"""Training batches, built ahead in another thread and sent to the device many at a time."""

import math
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import torch
from torch import Tensor
from torch.utils._pytree import tree_map_only

from dialectmt.nmt.encoding.batches import GROUP_COST, Batch, Group, Text
from dialectmt.nmt.encoding.windows import Windows
from dialectmt.nmt.training.plan import Plan
from dialectmt.nmt.training.team import Team
from dialectmt.ragged import Ints

STRETCH = 32  # steps
GPU_GROUP_COST = 20_000  # a GPU's time goes into starting kernels, not into padding


class Part(NamedTuple):
    text: Text
    groups: list[Group]


class Step(NamedTuple):
    parts: list[Part]  # this process's share of the batch, which may be empty
    chunks: int  # of the whole batch
    tokens: int


class Feed:
    def __init__(self, data: Windows, plan: Plan, team: Team, device: torch.device) -> None:
        self._data, self._plan, self._team, self._device = data, plan, team, device
        # On a CPU, the paper's decoder skips padding by itself.
        self._group_cost = GPU_GROUP_COST if device.type != "cpu" else GROUP_COST if data.in_context else math.inf
        self._builder = ThreadPoolExecutor(1)
        self._ahead: dict[tuple[int, int], Future[list[Step]]] = {}
        self._ready: dict[tuple[int, int], list[Step]] = {}

    def step(self, number: int, parts: int) -> Step:
        """The batch in at most so many parts."""
        stretch, index = divmod(number, STRETCH)
        if (stretch, parts) not in self._ready:
            self._ready = {}
            built = self._ahead.get((stretch, parts)) or self._builder.submit(self._build, stretch, parts)
            self._ahead = {(stretch + 1, parts): self._builder.submit(self._build, stretch + 1, parts)}
            self._ready[stretch, parts] = uploaded(built.result(), self._device)
        return self._ready[stretch, parts][index]

    def _build(self, stretch: int, parts: int) -> list[Step]:
        numbers = range(stretch * STRETCH, min((stretch + 1) * STRETCH, self._plan.steps))
        return [self._step(self._plan.windows(number), parts) for number in numbers]

    def _step(self, windows: Ints, parts: int) -> Step:
        data, own = self._data, windows[self._team.rank :: self._team.size]
        batches = [Batch(data, own[first::parts], torch.from_numpy, True) for first in range(min(parts, len(own)))]
        chunks = data.chunks_of(windows)
        count = int(data.has_target[chunks].sum())
        built = [Part(batch.text, batch.target_groups(self._group_cost)) for batch in batches]
        return Step(built, count, count + int(data.target.lengths[chunks].sum()))


def uploaded(steps: list[Step], device: torch.device) -> list[Step]:
    """One transfer for all tensors of a type."""
    if device.type == "cpu":
        return steps
    kinds: dict[torch.dtype, list[Tensor]] = defaultdict(list)
    tree_map_only(Tensor, lambda tensor: kinds[tensor.dtype].append(tensor.flatten()), steps)
    pieces = {}
    for dtype, tensors in kinds.items():
        sizes, pinned = [len(tensor) for tensor in tensors], device.type == "cuda"
        joined = torch.cat(tensors, out=torch.empty(sum(sizes), dtype=dtype, pin_memory=pinned))
        pieces[dtype] = iter(joined.to(device, non_blocking=pinned).split(sizes))
    return tree_map_only(Tensor, lambda tensor: next(pieces[tensor.dtype]).view(tensor.shape), steps)
