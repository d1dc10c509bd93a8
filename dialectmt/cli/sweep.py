"""`-m`: one job for each combination of the swept values."""

import itertools
import os
from collections.abc import Mapping
from pathlib import Path

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException

from dialectmt.errors import UserError

FLAGS = {"-m", "--multirun"}


def expand(values: Mapping[str, str]) -> list[dict[str, str]]:
    """Each job writes to a place of its own, named after its values: runs/sweep/seed=1,model=paper."""
    choices = {key: _choices(key, value) for key, value in values.items()}
    destination = "output" if "output" in values else "run"
    swept = [key for key, options in choices.items() if len(options) > 1 and key != destination]
    jobs = [dict(zip(choices, combination, strict=True)) for combination in itertools.product(*choices.values())]
    for job in jobs:
        place = job.get(destination, "-")
        unnamed = [key for key in swept if f"${{{key}}}" not in place]
        if unnamed and place != "-" and (destination == "output" or not _is_read(place)):
            name = ",".join(f"{key}={job[key].replace(os.sep, '_')}" for key in unnamed)
            path = Path(place)
            is_file = destination == "output" and path.suffix
            job[destination] = str(path.with_name(f"{name}.{path.name}") if is_file else path / name)
    return jobs


def _is_read(run: str) -> bool:
    """A run that already holds a model is the input of the sweep, not its destination."""
    return (Path(run) / "model").is_dir()


def _choices(key: str, value: str) -> list[str]:
    if value.startswith(("range(", "choice(")):
        try:
            return list(OverridesParser.create().parse_override(f"{key}={value}").sweep_string_iterator())
        except HydraException:
            raise UserError(f"{key}={value} is not a sweep. Write {key}=1,2,3 or {key}=range(1,4).") from None
    return [value] if value.startswith("[") or Path(value).exists() else value.split(",")
