"""The error that users see, and the checks that raise it."""

import difflib
from collections.abc import Collection, Iterable, Sequence


class UserError(Exception):
    """A mistake that the user can mend. The message names the place, the cause and the remedy."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that proposes the closest choice, with a leading space, or nothing."""
    close = difflib.get_close_matches(word, list(choices), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def abridged(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def check_choice(key: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise UserError(f"{key}={value} is not known.{suggestion(value, choices)} Choices: {', '.join(choices)}.")


def check_keys(keys: Iterable[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            raise UserError(f"There is no key {key!r}.{suggestion(key, known)} The keys are: {', '.join(known)}.")


def check_format(path: object, stored: object, newest: int) -> None:
    """Refuses a stored thing that has no format number, or one from a later release."""
    number = stored.get("format") if isinstance(stored, dict) else None
    if not isinstance(number, int) or number < 1:
        raise UserError(f"{path}: is damaged, as it has no format number. Restore it from a copy, or make it again.")
    if number > newest:
        raise UserError(f"{path}: has the newer format {number}; this release reads up to {newest}. Upgrade dialectmt.")
