"""From `key=value` arguments to a command's typed config.

Hydra composes `conf/<command>.yaml`, whose defaults list starts with `schema`: the command's `Config` dataclass.
A field without a default is a required key. Values go to the typed config directly, past Hydra's override grammar,
so that they need no quoting and `1.10` or `no` stay the text that they are.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import yaml
from hydra import compose, initialize_config_dir
from hydra.core.config_store import ConfigStore
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException, ValidationError

from dialectmt.cli.mistakes import check_argument, unknown_key
from dialectmt.errors import UserError, check_choice
from dialectmt.files import read_lines
from dialectmt.resources import CONF


def parse_arguments(arguments: Sequence[str], schema: type) -> dict[str, str]:
    """The values of `config=FILE`, if given, overridden by the other arguments."""
    values, arguments = {}, _without_hydra_flags(arguments)
    for index, argument in enumerate(arguments):
        check_argument(arguments, index, _names(schema))
        key, _, value = argument.partition("=")
        quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "'\""
        values[key.lstrip("+")] = value[1:-1] if quoted else value
    return read_config_file(values.pop("config")) | values if "config" in values else values


def build(command: str, schema: type, values: Mapping[str, str]) -> Any:
    groups = {key: value for key, value in values.items() if key in _groups()}
    config = _compose(command, schema, groups)
    known = dict(_flatten(OmegaConf.to_container(config)))
    for key, value in values.items():
        if key in groups:
            continue
        if key not in known:
            raise unknown_key(command, key, [*known, *map(str, config)])
        assign(config, key, value, known[key])
    try:
        if missing := sorted(OmegaConf.missing_keys(config)):
            needed = " ".join(f"{key}=..." for key in missing)
            raise UserError(f"{command} needs {needed} (see `dialectmt {command} --help`).")
        return OmegaConf.to_object(config)
    except OmegaConfBaseException as error:
        raise UserError(f"{error.full_key}: {_first_line(error)}.") from None


def assign(config: DictConfig, key: str, value: str, default: object) -> None:
    try:
        OmegaConf.update(config, key, _typed(value, default), merge=False)
    except ValidationError as error:
        raise _misfit(key, value, error) from None


def _names(schema: type) -> list[str]:
    return [field.name for field in fields(schema)]


def _misfit(key: str, value: str, error: ValidationError) -> UserError:
    kinds = {"Integer": "a whole number", "Float": "a number", "bool": "true or false"}
    cause = next((f"it takes {kind}" for name, kind in kinds.items() if name in _first_line(error)), _first_line(error))
    sweep = " To run each of several values, add -m." if "," in value or value.startswith("range(") else ""
    return UserError(f"{key}={value} does not fit: {cause}.{sweep}")


def _without_hydra_flags(arguments: Sequence[str]) -> list[str]:
    """Hydra's way of naming a config file becomes `config=FILE`."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--config-dir", "--config-path", "-cd", "-cp", default="")
    parser.add_argument("--config-name", "--config", "-cn")
    try:
        flags, rest = parser.parse_known_args(arguments)
    except argparse.ArgumentError as error:
        raise UserError(f"{error}. Name a config file with config=FILE.yaml.") from None
    if not (flags.config_dir or flags.config_name):
        return rest
    file = Path(flags.config_dir, flags.config_name or "config")
    return [*rest, f"config={file}{'' if file.suffix in ('.yaml', '.yml') else '.yaml'}"]


def _groups() -> list[str]:
    return [folder.name for folder in CONF.iterdir() if folder.is_dir()]


def _compose(command: str, schema: type, groups: Mapping[str, str]) -> DictConfig:
    ConfigStore.instance().store(name="schema", node=schema)
    with initialize_config_dir(str(CONF), version_base="1.3"):
        for group, option in groups.items():
            if group not in _names(schema):
                raise unknown_key(command, group, _names(schema))
            check_choice(group, option, sorted(path.stem for path in (CONF / group).glob("*.yaml")))
        return compose(command, [f"{group}={option}" for group, option in groups.items()])


def _typed(value: str, default: object) -> object:
    if value == "null":
        return None
    if value == ".inf":  # as YAML writes it
        return "inf"
    if isinstance(default, list):
        return [item.strip() for item in value.strip("[]").split(",") if item.strip()]
    return value


def read_config_file(path: str) -> dict[str, str]:
    try:
        # BaseLoader builds nothing but text, lists and mappings: the schema decides the types.
        content = yaml.load("\n".join(read_lines(path)), Loader=yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise UserError(f"{path} should hold lines of the form `key: value`.")
    # Of a Hydra defaults list only the choices of groups matter: the command's own config is always the base.
    choices = [entry for entry in content.pop("defaults", []) if isinstance(entry, dict)]
    values = {group.split()[-1].strip("/"): option for entry in choices for group, option in entry.items()}
    return values | {key: _as_argument(value) for key, value in _flatten(content)}


def _as_argument(value: str | list[object]) -> str:
    return f"[{','.join(map(str, value))}]" if isinstance(value, list) else value


def _flatten(tree: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _first_line(error: Exception) -> str:
    return str(error).splitlines()[0]
