"""From keyword arguments to a command's options."""

import os
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar, get_origin

from dialectmt.errors import UserError, check_keys

Options = TypeVar("Options")
Place = str | Path  # a string names a file, as on the command line; lines themselves come in a list


def from_keys(schema: type[Options], **keys: Any) -> Options:
    known = {field.name: field.type for field in fields(schema)}  # type: ignore[arg-type]
    check_keys(keys, known)
    for key, value in keys.items():
        if isinstance(value, os.PathLike):
            keys[key] = os.fspath(value)
        elif get_origin(known[key]) is list:
            keys[key] = list(value) if isinstance(value, Iterable) else [value]
    return schema(**keys)


def as_lines(input: Iterable[object], output: Place | None) -> list[str]:
    """None and NaN, which stand for an empty cell in a data frame, are blank lines."""
    if output not in (None, "-"):
        raise UserError(f"output={output} needs a file as input. The results for a list of lines are returned.")
    return ["" if line is None or line != line else str(line) for line in input]
