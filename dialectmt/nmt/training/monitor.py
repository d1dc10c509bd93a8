"""Shows training as it goes: a progress bar on stderr, and TensorBoard events."""

import html
import logging
import time
from pathlib import Path
from typing import Self

from rich.console import Console
from rich.progress import Progress, TextColumn
from tensorboard.compat.proto.event_pb2 import Event, SessionLog
from tensorboard.summary.writer.record_writer import RecordWriter
from torch.utils.tensorboard import summary

from dialectmt.files.atomic import writing
from dialectmt.nmt.training.validation import Validation

log = logging.getLogger(__name__)


class Monitor:
    def __init__(self, folder: Path, done: int, steps: int, shown: bool) -> None:
        self._path = folder / f"events.out.tfevents.{time.time_ns()}"
        console = Console(stderr=True)
        columns = (*Progress.get_default_columns(), TextColumn("{task.fields[note]}"))
        self._bar = Progress(
            *columns, console=console, disable=not (shown and console.is_terminal), refresh_per_second=2
        )
        self._task = self._bar.add_task("Training", total=steps, completed=done, note="")
        self._steps, self._started = steps, (done, time.monotonic())
        # A START event makes TensorBoard drop what an interrupted run logged after its last checkpoint.
        self._events = [
            Event(file_version="brain.Event:2"),
            Event(step=done + 1, session_log=SessionLog(status="START")),
        ]

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.stop()

    def advance(self, step: int) -> None:
        self._bar.update(self._task, completed=step)

    def scalar(self, name: str, value: float, step: int) -> None:
        self._events.append(Event(wall_time=time.time(), step=step, summary=summary.scalar(name, value)))

    def checkpoint(self, step: int, validation: Validation) -> None:
        for name, value in validation.scores.items():
            self.scalar(f"dev/{name}", value, step)
        rows = [("source", "output", "reference"), ("-", "-", "-"), *validation.samples]
        table = "\n".join(" | ".join(html.escape(cell).replace("|", "&#124;") for cell in row) for row in rows)
        self._events.append(Event(wall_time=time.time(), step=step, summary=summary.text("dev/samples", table)))
        self._flush()

        note = f"dev CER {validation.scores['cer']:.2f}"
        self._bar.update(self._task, note=note)
        if self._bar.disable:
            first, since = self._started
            left = (time.monotonic() - since) * (self._steps - step) / (step - first)
            log.info("Training %3.0f%%, %s, %d:%02d left", 100 * step / self._steps, note, *divmod(left, 60))

    def _flush(self) -> None:
        """Written here and not by SummaryWriter, whose thread would answer a full disk with a traceback."""
        with writing(self._path):
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("ab") as file:
                for event in self._events:
                    RecordWriter(file).write(event.SerializeToString())
        self._events = []
