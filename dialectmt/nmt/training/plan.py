"""Which windows are learned at which step, and how fast. A step's batch depends on the seed alone, so runs resume."""

import math
from functools import lru_cache

import numpy as np

from dialectmt.nmt.encoding.batches import group_by_length
from dialectmt.nmt.encoding.windows import Windows
from dialectmt.nmt.settings import ModelSettings
from dialectmt.ragged import Ints

WARM_UP = 0.05
CHECKPOINTS = 10


class Plan:
    def __init__(self, data: Windows, settings: ModelSettings, seed: int) -> None:
        self._lengths, self._seed, self._schedule = data.lengths, seed, settings.schedule
        self._windows = data.with_targets()
        assert settings.epochs and settings.batch_size, "the settings must have been suited to the corpus"
        self.epochs, self._budget = settings.epochs, settings.batch_size
        self._in_context = data.in_context
        self._epoch = lru_cache(maxsize=1)(self._shuffle)
        self.epoch_steps = len(self._epoch(0))
        self.most_windows = max(map(len, self._epoch(0)))
        self.steps = self.epochs * self.epoch_steps

    def windows(self, step: int) -> Ints:
        epoch, index = divmod(step, self.epoch_steps)
        return self._epoch(epoch)[index]

    def rate(self, step: int) -> float:
        """The share of the full learning rate."""
        if self._schedule == "halving":
            return 1.0
        return min((step + 1) / (WARM_UP * self.steps + 1), (self.steps - step) / ((1 - WARM_UP) * self.steps))

    def checkpoints(self) -> list[int]:
        """The steps after which dev is scored and the state is saved."""
        stops = {math.ceil(self.steps * part / CHECKPOINTS) for part in range(1, CHECKPOINTS + 1)}
        if self._schedule == "halving":
            stops |= set(range(self.epoch_steps, self.steps, self.epoch_steps))
        return sorted(stops)

    def _shuffle(self, epoch: int) -> list[Ints]:
        random = np.random.default_rng([self._seed, epoch])
        windows = random.permutation(self._windows)
        if self._in_context:
            batches = [windows[batch] for batch in group_by_length(self._lengths[windows], self._budget)]
        else:
            windows = windows[np.argsort(self._lengths[windows], kind="stable")]
            batches = np.split(windows, range(self._budget, len(windows), self._budget))
        return [batches[index] for index in random.permutation(len(batches))]
