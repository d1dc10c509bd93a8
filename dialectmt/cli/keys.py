"""A command's keys: their defaults from its schema, and their meanings from keys.toml."""

import tomllib
from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from importlib.resources import files
from typing import Any, NamedTuple

REQUIRED = "required"


class Key(NamedTuple):
    name: str
    default: str  # as it would be typed; empty if there is none
    meaning: str


def keys_by_group(command: str, schema: type) -> dict[str, list[Key]]:
    """The command's own keys under its name, then those that it shares. One without a meaning counts as its own."""
    described = tomllib.loads(files(__package__).joinpath("keys.toml").read_text("utf-8"))
    defaults = dict(_defaults(schema))
    groups = {
        title: [Key(name, defaults.pop(name), meaning) for name, meaning in meanings.items() if name in defaults]
        for title, meanings in {command: described["commands"].get(command, {}), **described["groups"]}.items()
    }
    groups[command] += [Key(name, default, "") for name, default in defaults.items()]
    return {title: keys for title, keys in groups.items() if keys}


def _defaults(schema: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    for field in fields(schema):
        value = field.default if field.default_factory is MISSING else field.default_factory()
        if is_dataclass(value):
            yield prefix + field.name, ""
            yield from _defaults(value, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, _as_typed(value)


def _as_typed(value: object) -> str:
    if value is MISSING:
        return REQUIRED
    if isinstance(value, list):
        return ",".join(map(_as_typed, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None else str(value)
