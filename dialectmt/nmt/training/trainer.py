"""The training loop. Stopped at any moment, it goes on from its last checkpoint to the same weights."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from dialectmt.errors import UserError
from dialectmt.nmt.devices import trains_in_bfloat16
from dialectmt.nmt.memory import BackOff, keep_freed_memory
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.torch_engine import TorchEngine
from dialectmt.nmt.training import lanes, storage
from dialectmt.nmt.training.feed import Feed
from dialectmt.nmt.training.gradients import backpropagate
from dialectmt.nmt.training.monitor import Monitor
from dialectmt.nmt.training.optimizers import Optimizer
from dialectmt.nmt.training.plan import Plan
from dialectmt.nmt.training.team import SharedGradients, Team
from dialectmt.nmt.training.validation import validate

LOSS_POINTS = 200


@dataclass
class Progress:
    batch_size: int | None  # may have been chosen for another device than the one that resumes
    step: int = 0
    best_cer: float = math.inf
    best_loss: float = math.inf  # at the end of an epoch
    halvings: int = 0


class Trainer:
    def __init__(self, engine: TorchEngine, train: Sequence[Sentence], dev: Sequence[Sentence], seed: int) -> None:
        self.engine, self.dev, self.seed, self.settings = engine, dev, seed, engine.settings
        self.team, self.data = Team(), engine.windows(train, held_out=True)
        self.bfloat16 = trains_in_bfloat16(self.settings.precision, engine.device)
        self.optimizer = Optimizer(engine.module, self.settings, self.bfloat16)
        self.progress, self.best = Progress(self.settings.batch_size), storage.copy_weights(engine)
        self._back_off = BackOff()
        if engine.device.type == "cpu" and not self.data.in_context:  # only the paper's network is that large
            keep_freed_memory()
        sums = [int(side.values.sum()) for side in (self.data.source, self.data.target)]
        self.team.check_same([self.settings, seed, sums])
        self._shared = SharedGradients(list(engine.module.parameters()), self.team)
        self._make_plan()

    def run(self, state: Path, events: Path) -> None:
        """Leaves the weights that were best on dev in the writer's engine. Goes on from `state`, if that exists."""
        if stored := self.team.writer(lambda: state.exists() and storage.load_state(state)):
            self._restore(*stored)
        # The paper's network has nothing to do side by side, and products that are worth sharing.
        cores = lanes.opened() if self.engine.device.type == "cpu" and self.data.in_context else nullcontext()
        with cores, Monitor(events, self.progress.step, self.plan.steps, self.team.rank == 0) as monitor:
            for stop in self.plan.checkpoints():
                if stop > self.progress.step:
                    self._train_until(stop, monitor)
                    self.progress = self.team.writer(partial(self._checkpoint, state, monitor))
        self.engine.module.load_state_dict(self.best)

    def step(self, number: int) -> Tensor:
        """One update. Returns this process's part of the loss per token, without waiting for the device."""

        def attempt(parts: int) -> Tensor:
            keys = [self.seed, number, self.team.rank]
            return backpropagate(self.engine, self.feed.step(number, parts), keys, self.bfloat16)

        loss = self._back_off(attempt, self.plan.most_windows)
        self._shared.exchange()
        for member in self.engine.members:
            torch.nn.utils.clip_grad_norm_(member.parameters(), self.settings.gradient_norm)
        rate = self.settings.learning_rate * self.plan.rate(number) / 2**self.progress.halvings
        self.optimizer.step(rate)
        return loss

    def _make_plan(self) -> None:
        self.plan = Plan(self.data, self.settings, self.seed)
        self.feed = Feed(self.data, self.plan, self.team, self.engine.device)

    def _train_until(self, stop: int, monitor: Monitor) -> None:
        self.engine.module.train()
        losses = []
        for step in range(self.progress.step, stop):
            losses.append(self.step(step))
            monitor.advance(step + 1)
            if len(losses) > self.plan.steps // LOSS_POINTS or step + 1 == stop:
                loss, losses = self.team.total(torch.stack(losses).mean().item()), []
                if not math.isfinite(loss):
                    raise UserError(f"Training diverged at step {step}. Lower model.learning_rate.")
                monitor.scalar("train/loss", loss, step + 1)
        self.engine.module.eval()
        self.progress.step = stop

    def _checkpoint(self, path: Path, monitor: Monitor) -> Progress:
        progress, validation = self.progress, validate(self.engine, self.dev)
        monitor.checkpoint(progress.step, validation)
        weights = storage.copy_weights(self.engine)
        if validation.scores["cer"] <= progress.best_cer:
            progress.best_cer, self.best = validation.scores["cer"], storage.copy_weights(self.engine)
        if self.settings.schedule == "halving" and progress.step % self.plan.epoch_steps == 0:
            progress.halvings += validation.scores["loss"] >= progress.best_loss
            progress.best_loss = min(progress.best_loss, validation.scores["loss"])
        groups = {"weights": weights, "best": self.best, "optimizer": self.optimizer.state}
        storage.save_state(path, groups, asdict(progress))
        return progress

    def _restore(self, groups: dict[str, storage.Weights], progress: dict[str, Any]) -> None:
        self.engine.module.load_state_dict(groups["weights"])
        self.best, self.progress = groups["best"], Progress(**progress)
        for name, tensor in self.optimizer.state.items():
            tensor.copy_(groups["optimizer"][name])
        self.settings.batch_size = self.progress.batch_size
        self._make_plan()
