"""docs/config.md, which `make reference` writes from the schemas and keys.toml."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dialectmt.cli.keys import REQUIRED, Key, keys_by_group
from dialectmt.cli.main import COMMANDS, load_command
from dialectmt.files import write_lines

_INTRODUCTION = """# Config reference

<!-- Written by `make reference` from the schemas and dialectmt/cli/keys.toml. -->

A command takes its keys as `key=value`, and its [Python function](python.md) as keyword arguments. Values need no
quoting beyond the shell's; `null` is no value. `config=my.yaml` (or Hydra's `--config-dir` and `--config-name`) reads
keys from a file, such as a run's `config.yaml`, and arguments override it. `-m` [sweeps](training.md#sweeps) over
comma-separated values. The defaults of `model.` keys are those of the default [preset](training.md#presets)."""


def reference_lines() -> Iterator[str]:
    yield _INTRODUCTION
    shared: dict[str, dict[Key, None]] = defaultdict(dict)
    for name, summary in COMMANDS.items():
        groups = keys_by_group(name, load_command(name).Config)
        yield from ("", f"## {name}", "", f"{summary}.", "", *_table(groups.pop(name)))
        for title, keys in groups.items():
            shared[title] |= dict.fromkeys(keys)
        if groups:
            yield from ("", f"Also: {'; '.join(_link(title, keys) for title, keys in groups.items())}.")
    for title, known in shared.items():
        yield from ("", f"## {title}", "", *_table(known))


def _table(keys: Iterable[Key]) -> Iterator[str]:
    yield from ("| Key | Default | Meaning |", "| --- | --- | --- |")
    for name, default, meaning in keys:
        yield f"| `{name}` | {default if default in ('', REQUIRED) else f'`{default}`'} | {meaning} |"


def _link(title: str, keys: list[Key]) -> str:
    """A command may have only a part of a small group, so its keys are named."""
    anchor = title.lower().replace("'", "").replace(" ", "-")
    names = f" ({', '.join(f'`{key.name}`' for key in keys)})" if len(keys) <= 5 else ""
    return f"[{title}](#{anchor}){names}"


if __name__ == "__main__":
    write_lines("docs/config.md", reference_lines())
