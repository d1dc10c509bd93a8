"""From keyword arguments to a command's options."""

import os
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from dialectmt.errors import UserError, suggestion

Options = TypeVar("Options")
Place = str | Path  # a string names a file, as on the command line; lines themselves come in a list


def from_keys(schema: type[Options], **keys: Any) -> Options:
    known = [field.name for field in fields(schema)]  # type: ignore[arg-type]
    for key in keys:
        if key not in known:
            raise UserError(f"There is no key {key!r}.{suggestion(key, known)} The keys are: {', '.join(known)}.")
    return schema(**{key: os.fspath(value) if isinstance(value, os.PathLike) else value for key, value in keys.items()})


def as_lines(input: Iterable[object], output: Place | None) -> list[str]:
    """None and NaN, which stand for an empty cell in a data frame, are blank lines."""
    if output not in (None, "-"):
        raise UserError(f"output={output} needs a file as input. The results for a list of lines are returned.")
    return ["" if line is None or line != line else str(line) for line in input]
