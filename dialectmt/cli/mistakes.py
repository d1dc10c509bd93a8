"""What to say about an argument that is not one of a command's `key=value`."""

import unicodedata
from collections.abc import Collection, Sequence

from dialectmt.errors import UserError, suggestion
from dialectmt.files import local

# Names that people bring from other tools and from our other commands, with the keys that they may mean.
_MEANT = {
    "checkpoint": ("run",),
    "clusters": ("k",),
    "corpus": ("input",),
    "data": ("corpus", "input"),
    "dialect": ("source",),
    "file": ("input", "corpus"),
    "from": ("source",),
    "gpu": ("device",),
    "in": ("input", "corpus"),
    "input": ("corpus",),
    "k": ("clusters",),
    "lr": ("model.learning_rate",),
    "model": ("run",),
    "out": ("output", "run"),
    "output": ("run",),
    "to": ("target",),
}


def unknown_key(command: str, key: str, known: Collection[str]) -> UserError:
    meant = [name for name in (*_MEANT.get(key, ()), key.replace("-", "_"), f"model.{key}") if name in known]
    if key == "text" and "input" in known:
        hint = f" Name a file with input=, or pipe the text in: echo TEXT | dialectmt {command} ..."
    else:
        hint = f" Did you mean {meant[0]}?" if meant else suggestion(key, known)
    return UserError(f"{command} has no key {key!r}.{hint} `dialectmt {command} --help` lists the keys.")


def check_argument(arguments: Sequence[str], index: int, known: Collection[str]) -> None:
    argument = arguments[index]
    key, equals, value = argument.partition("=")
    before, after = arguments[index - 1] if index else "", next(iter(arguments[index + 1 :]), "")
    if key.startswith("-") and key != "-":
        value = value or (after if after and "=" not in after and not after.startswith("--") else "VALUE")
        name = key.lstrip("-").replace("-", "_")
        name = {"i": "input", "o": "output"}.get(name, name)
        raise UserError(f"Keys take no dashes: write {name}={value} in place of {argument}.")
    # The shell parts arguments at half-width spaces only.
    if "＝" in key or any(f"\u3000{name}=" in argument for name in known):
        mended = argument.replace("＝", "=").replace("\u3000", " ")
        raise UserError(f"{argument!r} has a full-width = or space. Switch the input method off, and write {mended}")
    if equals and not key.isascii() and (narrow := unicodedata.normalize("NFKC", key)).isascii():
        raise UserError(f"{key} is in full-width letters. Switch the input method off, and write {narrow}={value}")
    if equals and key:
        return
    if equals or after.startswith("=") or before.endswith("="):
        raise UserError(f"There is a space beside the = at {argument!r}. Write key=value with none.")
    raise UserError(f"{argument!r} is not of the form key=value. {_remedy(argument, before, after, known)}")


def _remedy(word: str, before: str, after: str, known: Collection[str]) -> str:
    key, equals, value = before.partition("=")
    if word in known:
        return f"Write {word}={after or 'VALUE'}"
    if equals and local(f"{value} {word}").exists():
        return f"Quote a name that holds a space: {key}='{value} {word}'"
    if equals and local(value).is_file() and local(word).is_file():
        return f"For several files, give a folder or a quoted pattern, such as {key}='texts/*.txt'."
    fitting = ("run", "corpus", "input") if local(word).is_dir() else ("input", "corpus")
    if (word == "sample" or local(word).exists()) and (names := [name for name in fitting if name in known]):
        return f"Did you mean {names[0]}={word}?"
    return "Quote a value that holds a space."
