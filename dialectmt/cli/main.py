"""The `dialectmt` program: picks the command, runs it, and turns mistakes into one message."""

import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import NoReturn

from dialectmt import __version__
from dialectmt.cli.logs import log_to_stderr
from dialectmt.errors import UserError, suggestion

log = logging.getLogger(__name__)

COMMANDS = {
    "prepare": "Turn a corpus into chunk-aligned kana pairs",
    "train": "Train a translator for all dialects of a corpus",
    "translate": "Translate text files, tables or standard input",
    "evaluate": "Score a run, or any system's output",
    "embeddings": "Export a run's dialect vectors and judge them",
    "attention": "Draw what a run attends to as it translates",
    "segment": "Cut text into bunsetsu and read its kanji",
    "atlas": "Draw maps and trees of how dialects relate",
    "cluster": "Sort unlabelled sentences into dialects",
    "identify": "Name the dialect of each line",
    "experiment": "Run one of the papers' experiments",
}
HELP_FLAGS = {"-h", "--help"}


def usage() -> str:
    commands = "\n".join(f"  {name:<12}{summary}" for name, summary in COMMANDS.items())
    return (
        f"Usage: dialectmt COMMAND key=value ...\n\n{commands}\n\n"
        "Try:\n  dialectmt train corpus=sample run=runs/demo\n"
        "  echo ほんまに知らんかったわ。 | dialectmt translate run=runs/demo source=osaka\n\n"
        "`dialectmt COMMAND --help` lists a command's keys. `config=FILE.yaml` reads keys from a file,\n"
        "and `-m` runs every combination of comma-separated values."
    )


def load_command(name: str) -> ModuleType:
    """A module with a docstring for its help, a dataclass `Config`, and `run(config)`."""
    if name not in COMMANDS:
        raise UserError(f"There is no command {name!r}.{suggestion(name, COMMANDS)} Commands: {', '.join(COMMANDS)}.")
    return importlib.import_module(f"dialectmt.cli.{name}")


def dispatch(arguments: Sequence[str]) -> None:
    if arguments[1:] and arguments[0] in {*HELP_FLAGS, "help"}:
        arguments = [arguments[1], "--help", *arguments[2:]]
    if not arguments or arguments[0] in {*HELP_FLAGS, "help"}:
        print(usage())
        return
    name, *rest = arguments
    if name == "--version":
        print(f"dialectmt {__version__}")
        return
    command = load_command(name)
    if HELP_FLAGS & set(rest):
        from dialectmt.cli.help import command_help

        print(command_help(name, command, everything="all" in rest))
        return

    from dialectmt.cli import config, sweep

    values = config.parse_arguments([argument for argument in rest if argument not in sweep.FLAGS], command.Config)
    if stored := getattr(command, "base_config", lambda _: None)(values):
        values = config.read_config_file(str(stored)) | values
    hydra = {key: values.pop(key) for key in list(values) if key.startswith(("hydra/", "hydra."))}
    jobs = sweep.expand(values) if sweep.FLAGS & set(rest) else [values]
    # Every job is checked before the first one starts.
    checked = [config.build(name, command.Config, job) for job in jobs]
    if hydra:
        from dialectmt.cli.launcher import launch

        launch(name, command, checked, hydra)
    else:
        for number, settings in enumerate(checked, 1):
            if len(checked) > 1:
                log.info("Job %d of %d", number, len(checked))
            command.run(settings)
    if len(checked) > 1 and hasattr(command, "after_sweep"):
        command.after_sweep(checked)


def main(arguments: Sequence[str] | None = None) -> int:
    log_to_stderr()
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe would get the local code page
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        dispatch(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has what it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UserError, OSError) as error:
        print(f"dialectmt: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("dialectmt: interrupted", file=sys.stderr)
        return 130
    return 0


def program() -> NoReturn:
    """`main` as a whole process. Commands make many objects and few cycles, so the collector seldom needs to look."""
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    sys.exit(status)
