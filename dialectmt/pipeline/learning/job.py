"""The options of a training job, and who may write to its folder."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from dialectmt.corpus.prepare import PrepareOptions
from dialectmt.errors import UserError, check_choice, check_format, check_keys
from dialectmt.files import read_json, read_lines, write_json, write_lines
from dialectmt.files.atomic import writing
from dialectmt.nmt.settings import ModelSettings
from dialectmt.pipeline.routes import DIRECTIONS
from dialectmt.pipeline.run_folder import JOB, MODEL
from dialectmt.resources import CONF

FORMAT = 1
CONFIG, PREPARED, STATE, EVENTS = "config.yaml", "prepared", "state.safetensors", "tensorboard"
# These keys say where and how a job runs, not what it learns. Files count by their content.
_INCIDENTAL = {
    "corpus",
    "run",
    "device",
    "resume",
    "overwrite",
    "readings",
    "standard_file",
    "glossary",
    "standard_text",
    "init",
}


@dataclass(kw_only=True)
class TrainOptions(PrepareOptions):
    corpus: str
    run: str
    model: ModelSettings = field(default_factory=ModelSettings)
    direction: str = "to_standard"
    device: str = "auto"
    seed: int = 1
    resume: bool = False
    overwrite: bool = False
    glossary: str | None = None
    standard_text: str | None = None
    init: str | None = None

    def __post_init__(self) -> None:
        check_choice("direction", self.direction, DIRECTIONS)
        if not 0 <= self.seed < 2**63:
            raise UserError(f"seed={self.seed} must be a whole number from 0 up.")
        if self.resume and self.overwrite:
            raise UserError("resume=true goes on with a run and overwrite=true starts it again. Give one of them.")


def preset(name: str = "default", **changes: Any) -> ModelSettings:
    """The settings of conf/model/NAME.yaml, with changes: `preset("paper", epochs=5)`."""
    check_choice("model", name, sorted(path.stem for path in (CONF / "model").glob("*.yaml")))
    check_keys(changes, vars(ModelSettings()))
    return ModelSettings(**(yaml.safe_load("\n".join(read_lines(CONF / "model" / f"{name}.yaml"))) or {}) | changes)


class Job:
    """Records what a folder is being trained on, so that only the same job resumes there."""

    def __init__(self, folder: Path, options: TrainOptions, contents: Mapping[str, object]) -> None:
        self.folder, self.options = folder, options
        keys = {key.name: getattr(options, key.name) for key in fields(options) if key.name not in _INCIDENTAL}
        keys |= {f"model.{name}": value for name, value in asdict(keys.pop("model")).items()}
        digests = {name: hashlib.sha256(json.dumps(value).encode()).hexdigest() for name, value in contents.items()}
        self._record: dict[str, Any] = {"format": FORMAT, "keys": keys, "contents": digests, "finished": False}

    def begin(self) -> bool:
        """Makes the folder ready. False means that this very job has finished there already."""
        if self.options.resume and (self.folder / JOB).exists():
            stored = read_json(self.folder / JOB)
            check_format(self.folder / JOB, stored, FORMAT)
            self._check_same(stored)
            return not stored.get("finished")
        # The old model stays until the new one replaces it.
        (self.folder / STATE).unlink(missing_ok=True)
        shutil.rmtree(self.folder / EVENTS, ignore_errors=True)
        config = asdict(self.options) | {"resume": False, "overwrite": False}
        write_json(self.folder / JOB, self._record)
        write_lines(self.folder / CONFIG, [yaml.safe_dump(config, allow_unicode=True, sort_keys=False).rstrip()])
        return True

    def finish(self) -> None:
        write_json(self.folder / JOB, self._record | {"finished": True})

    def _check_same(self, stored: Mapping[str, Any]) -> None:
        keys, contents = stored.get("keys", {}), stored.get("contents", {})
        changes = [
            f"{key} was {keys[key]} and is now {value}"
            for key, value in self._record["keys"].items()
            if keys.get(key, value) != value
        ] or [
            f"the {name} has changed"
            for name, digest in self._record["contents"].items()
            if contents.get(name) != digest
        ]
        if changes:
            raise UserError(
                f"{self.options.run}: cannot be resumed, as {'; '.join(changes)}. "
                "Undo the change, choose another run=, or start again with overwrite=true."
            )


def check_free(folder: Path, options: TrainOptions) -> None:
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{options.run}: is a file. Name a folder for the run.")
    taken = [name for name in (MODEL, CONFIG, PREPARED, STATE, EVENTS) if (folder / name).exists()]
    if options.overwrite or not taken or (options.resume and (folder / JOB).exists()):
        return
    if (folder / JOB).exists() and MODEL not in taken:
        cause = (
            "holds an unfinished run, or another process is training it. Go on with resume=true, choose another run=,"
        )
    else:
        cause = f"already holds {'a trained model' if MODEL in taken else taken[0]}. Choose another run=,"
    raise UserError(f"{options.run}: {cause} or replace it with overwrite=true.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases the lock when its process dies, so a killed run leaves none behind."""
    lock = FileLock(folder / ".lock", timeout=0)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise UserError(f"{folder}: another process is training this run. Wait, or choose another run=.") from None
    try:
        for leftover in folder.glob(".unfinished-*"):
            shutil.rmtree(leftover, ignore_errors=True)
        yield
    finally:
        lock.release()
