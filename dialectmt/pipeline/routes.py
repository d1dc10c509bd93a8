"""From a user's names for a source and a target to the model's labels."""

from collections.abc import Sequence

from dialectmt.corpus.names import STANDARD, resolve_dialect
from dialectmt.errors import UserError

AUTO = "auto"
DIRECTIONS = {"to_standard": ("to_standard",), "to_dialect": ("to_dialect",), "both": ("to_standard", "to_dialect")}


def route(dialects: Sequence[str], direction: str, source: str, target: str) -> tuple[str, str]:
    """Refuses a way that a model of this direction has not learned."""
    labels = [*dialects, STANDARD]
    target = resolve_dialect(target, labels)
    if source == AUTO and AUTO not in labels:
        if "to_standard" not in DIRECTIONS[direction]:
            source = STANDARD
        elif len(dialects) == 1:
            source = dialects[0] if target == STANDARD else STANDARD
    else:
        source = resolve_dialect(source, labels)
    needs = {"to_standard": source != STANDARD or target == STANDARD, "to_dialect": target != STANDARD}
    for name, needed in needs.items():
        if needed and name not in DIRECTIONS[direction]:
            remedy = "Name the dialect with target=" if target == source else "Train one with direction=both"
            way = name.replace("_", " ")
            raise UserError(f"This model has direction={direction}, and cannot translate {way}. {remedy}.")
    return source, target
