"""Trains what the experiments need, once. A model's folder is named after all that decides it, and keeps its output."""

import hashlib
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from dialectmt import __version__
from dialectmt.corpus.pairs import Pair
from dialectmt.corpus.prepared_files import write_prepared
from dialectmt.experiments.cost import describe_cost
from dialectmt.experiments.lineup import Learner, System, Task, tasks
from dialectmt.experiments.study import Study
from dialectmt.files import local, read_json, write_json
from dialectmt.files.atomic import writing
from dialectmt.pipeline.evaluation import sides, translate_pairs
from dialectmt.pipeline.learning.job import STATE, TrainOptions, preset

log = logging.getLogger(__name__)

Output = dict[str, list[str]]  # the translations of each dialect's rows in `Study.test`


class Runs:
    def __init__(self, study: Study) -> None:
        self.study, self.options = study, study.options
        self._root = local(self.options.runs) if self.options.runs else local(self.options.output) / "runs"

    def outputs(self, systems: Sequence[System]) -> list[list[Output]]:
        """For each system and each of its seeds. Says what is left to do, and does it."""
        plans = [tasks(system, self.study) for system in systems]
        needed = [(system, task) for system, plan in zip(systems, plans, strict=True) for one in plan for task in one]
        models = {self.folder(task.learner) for _, task in needed}
        waiting = {self.folder(task.learner): task.learner for _, task in needed if self._missing(task)}
        log.info("%s", describe_cost(list(waiting.values()), len(models), self.study))
        numbers = {folder: f"{number} of {len(waiting)}" for number, folder in enumerate(waiting, 1)}
        # Jobs that share `runs` share the work: each passes over a model that another has in hand, then waits for it.
        for timeout in (0, -1):
            for system, task in needed:
                if self._missing(task):
                    self._do(system, task, numbers[self.folder(task.learner)], timeout)
        return [[self._collect(one) for one in plan] for plan in plans]

    def folder(self, learner: Learner) -> Path:
        method, direction, taught, settings, seed = learner
        facts = [__version__, self.study.digest, method, direction, taught, settings and asdict(settings), seed]
        kind = f"{settings.network}-{settings.unit}-{settings.label_order}-seed{seed}" if settings else method
        return self._root / f"{kind}-{direction}-{hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]}"

    def _do(self, system: System, task: Task, number: str, timeout: float) -> None:
        folder = self.folder(task.learner)
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        with suppress(Timeout), FileLock(folder / ".taken", timeout):
            if missing := self._missing(task):
                name = f"{system.name} ({task.scored[0]})" if system.mono else system.name
                log.info("Model %s: %s, in %s", number, name, folder)
                self._translate(task.learner, missing)

    def _file(self, learner: Learner) -> Path:
        return self.folder(learner) / f"{self.options.split}.json"

    def _stored(self, learner: Learner) -> Output:
        return read_json(self._file(learner)) if self._file(learner).exists() else {}

    def _missing(self, task: Task) -> list[str]:
        stored = self._stored(task.learner)
        return [dialect for dialect in task.scored if dialect not in stored]

    def _collect(self, parts: Sequence[Task]) -> Output:
        stored = [self._stored(task.learner) for task in parts]
        return {dialect: own[dialect] for task, own in zip(parts, stored, strict=True) for dialect in task.scored}

    def _translate(self, learner: Learner, dialects: Sequence[str]) -> None:
        pairs = [pair for dialect in dialects for pair in self.study.test[dialect]]
        if learner.method == "copy":
            lines = [sides(pair, learner.direction)[0] for pair in pairs]
        elif learner.method == "nmt":
            lines = self._by_network(learner, pairs)
        else:
            from dialectmt.experiments.counting import translate_by_counting

            lines = translate_by_counting(learner.method, self.study.part(learner.taught), pairs)
        remaining = iter(lines)
        fresh = {dialect: list(islice(remaining, len(self.study.test[dialect]))) for dialect in dialects}
        write_json(self._file(learner), self._stored(learner) | fresh)

    def _by_network(self, learner: Learner, pairs: Sequence[Pair]) -> list[str]:
        from dialectmt.pipeline.learning.training import run_job  # loads torch

        folder, direction, device = self.folder(learner), learner.direction, self.options.device
        write_prepared(self.study.part(learner.taught), corpus := folder / "corpus")
        options = TrainOptions(corpus=str(corpus), run=str(folder), model=learner.settings or preset(), resume=True)
        run_job(replace(options, direction=direction, seed=learner.seed, device=device))
        (folder / STATE).unlink(missing_ok=True)  # several times the model's size, and of no more use
        return translate_pairs(folder, pairs, direction, device)
