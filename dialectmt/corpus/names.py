"""Dialect names."""

from collections.abc import Sequence

from dialectmt.errors import UserError
from dialectmt.files import fold

STANDARD = "standard"


def resolve_dialect(name: str, labels: Sequence[str]) -> str:
    for label in [*labels, STANDARD]:
        if fold(label) == fold(name):
            return label
    raise UserError(f"Unknown dialect {name!r}. Choose from: {', '.join(labels)}.")
