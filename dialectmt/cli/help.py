"""`dialectmt COMMAND --help`."""

import re
import shutil
import textwrap
from types import ModuleType

from dialectmt.cli.keys import REQUIRED, Key, keys_by_group

_WIDEST, _INDENT = 120, 22


def command_help(name: str, command: ModuleType, everything: bool) -> str:
    """The module's docstring and the command's own keys. Shared keys are only named, unless `everything` is wanted."""
    width = max(60, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 0)).columns))
    groups = keys_by_group(name, command.Config)
    parts = [re.sub(r"(?m)^ *(?=dialectmt |echo |torchrun )", "  ", (command.__doc__ or "").strip())]
    for title, keys in groups.items():
        if title == name or everything:
            parts.append("\n".join([f"{'Keys' if title == name else title}:", *(_row(key, width) for key in keys)]))
        else:
            parts.append(
                textwrap.fill(f"{title}: {', '.join(key.name for key in keys)}", width, subsequent_indent="  ")
            )
    if len(groups) > 1 and not everything:
        parts.append(f"`dialectmt {name} --help all` explains these too.")
    return "\n\n".join(parts)


def _row(key: Key, width: int) -> str:
    is_required = key.default == REQUIRED
    start = f"  {key.name}={'' if is_required else key.default}  ".ljust(_INDENT)
    meaning = ("Required. " if is_required else "") + key.meaning.replace("`", "")
    return textwrap.fill(meaning, width, initial_indent=start, subsequent_indent=" " * _INDENT) or start
