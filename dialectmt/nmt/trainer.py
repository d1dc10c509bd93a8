"""The training loop. Stopped at any moment, it goes on from its last checkpoint to the same weights."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from dialectmt.errors import UserError
from dialectmt.nmt import storage
from dialectmt.nmt.batches import Batch, Group, Text
from dialectmt.nmt.devices import trains_in_bfloat16
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.monitor import Monitor
from dialectmt.nmt.network import Network
from dialectmt.nmt.optimizers import make_optimizers
from dialectmt.nmt.plan import Plan
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.validation import validate
from dialectmt.nmt.vocabulary import PAD

LOSS_POINTS = 200


@dataclass
class Progress:
    step: int = 0
    best_cer: float = math.inf
    best_loss: float = math.inf  # at the end of an epoch
    halvings: int = 0


class Trainer:
    def __init__(self, engine: Engine, train: Sequence[Sentence], dev: Sequence[Sentence], seed: int) -> None:
        self.engine, self.dev, self.seed, self.settings = engine, dev, seed, engine.settings
        self.data = engine.windows(train, held_out=True)
        self.plan = Plan(self.data, self.settings, seed)
        self.bfloat16 = trains_in_bfloat16(self.settings.precision, engine.device)
        self.optimizers = make_optimizers(engine.module, self.settings, self.bfloat16)
        self.progress, self.best = Progress(), storage.copy_weights(engine)

    def run(self, state: Path, events: Path) -> None:
        """Leaves the weights that were best on dev in the engine. Goes on from the file `state`, if it exists."""
        if state.exists():
            self._restore(state)
        with Monitor(events, self.progress.step, self.plan.steps) as monitor:
            for stop in self.plan.checkpoints():
                if stop > self.progress.step:
                    self._train_until(stop, monitor)
                    self._validate(monitor)
                    self._save(state)
        self.engine.module.load_state_dict(self.best)

    def _train_until(self, stop: int, monitor: Monitor) -> None:
        # Seeding each stretch afresh spares the state from holding every device's random generator.
        torch.manual_seed(int(np.random.default_rng([self.seed, self.progress.step]).integers(2**62)))
        self.engine.module.train()
        losses = []
        for step in range(self.progress.step, stop):
            losses.append(self._step(step))
            monitor.advance(step + 1)
            if len(losses) > self.plan.steps // LOSS_POINTS or step + 1 == stop:
                loss, losses = torch.stack(losses).mean().item(), []
                if not math.isfinite(loss):
                    raise UserError(f"Training diverged at step {step}. Lower model.learning_rate.")
                monitor.scalar("train/loss", loss, step + 1)
        self.engine.module.eval()
        self.progress.step = stop

    def _step(self, step: int) -> Tensor:
        batch = Batch(self.data, self.plan.windows(step), self.engine.device)
        groups = batch.target_groups()
        chunks = sum(len(group.numbers) for group in groups)
        tokens = chunks + int(self.data.target.lengths[batch.chunks].sum())
        for member in self.engine.members:
            with torch.autocast(self.engine.device.type, torch.bfloat16, enabled=self.bfloat16):
                loss = self._loss(member, batch.text, groups)
            # The paper's learning rate of 1 is meant for a loss per chunk.
            (loss / (tokens if self.data.in_context else chunks)).backward()
            torch.nn.utils.clip_grad_norm_(member.parameters(), self.settings.gradient_norm, foreach=True)
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = optimizer.defaults["lr"] * self.plan.rate(step) / 2**self.progress.halvings
            optimizer.step()
            optimizer.zero_grad()
        return loss.detach() / tokens

    def _loss(self, network: Network, text: Text, groups: Sequence[Group]) -> Tensor:
        encoded = network.encode(text)
        losses = []
        for _, chunks, previous, expected in groups:
            predicted = network.decode(*network.start(encoded, chunks), previous).log_probabilities
            scores = predicted.gather(2, expected[..., None])[..., 0]
            if self.settings.label_smoothing:
                scores = scores.lerp(predicted.mean(2), self.settings.label_smoothing)
            losses.append(-(scores * (expected != PAD)).sum())
        return torch.stack(losses).sum()

    def _validate(self, monitor: Monitor) -> None:
        progress, validation = self.progress, validate(self.engine, self.dev)
        monitor.checkpoint(progress.step, validation)
        if validation.scores["cer"] <= progress.best_cer:
            progress.best_cer, self.best = validation.scores["cer"], storage.copy_weights(self.engine)
        if self.settings.schedule == "halving" and progress.step % self.plan.epoch_steps == 0:
            progress.halvings += validation.scores["loss"] >= progress.best_loss
            progress.best_loss = min(progress.best_loss, validation.scores["loss"])

    def _save(self, path: Path) -> None:
        groups = {"weights": storage.copy_weights(self.engine), "best": self.best}
        for number, optimizer in enumerate(self.optimizers):
            groups |= {f"{number} {index}": state for index, state in optimizer.state_dict()["state"].items()}
        storage.save_state(path, groups, asdict(self.progress))

    def _restore(self, path: Path) -> None:
        groups, progress = storage.load_state(path)
        self.engine.module.load_state_dict(groups.pop("weights"))
        self.best, self.progress = groups.pop("best"), Progress(**progress)
        for number, optimizer in enumerate(self.optimizers):
            own = {int(name.split()[1]): state for name, state in groups.items() if name.split()[0] == str(number)}
            optimizer.load_state_dict(optimizer.state_dict() | {"state": own})
