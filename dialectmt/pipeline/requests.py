"""Lines with their source and target, and the blocks in which they are translated."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from dialectmt.errors import UserError

BLOCK_CHARACTERS = 60_000  # translated together; what memory holds at one time


class Request(NamedTuple):
    text: str
    source: str  # a label of the model, or AUTO
    target: str


def requests_of(
    lines: Iterable[str],
    source: str | Sequence[str],
    target: str | Sequence[str],
    route: Callable[[str, str], tuple[str, str]],
) -> list[Request]:
    if isinstance(lines, str):
        raise TypeError("Give a list of lines, not one string.")
    lines = [_as_text(line, number) for number, line in enumerate(lines)]
    sources, targets = ([names] * len(lines) if isinstance(names, str) else list(names) for names in (source, target))
    if not len(lines) == len(sources) == len(targets):
        raise UserError(f"{len(lines)} lines have {len(sources)} sources and {len(targets)} targets. Give one each.")
    return [Request(line, *route(*names)) for line, *names in zip(lines, sources, targets, strict=True)]


def _as_text(line: object, number: int) -> str:
    if line is None or (isinstance(line, float) and math.isnan(line)):  # a blank cell of a data frame
        return ""
    if not isinstance(line, str):
        raise TypeError(f"lines[{number}] is {line!r}, which is not text.")
    return line


def blocks_of(requests: Iterable[Request | None]) -> Iterator[tuple[list[Request], bool]]:
    """Each with whether it was cut for its size."""
    block: list[Request] = []
    size = 0
    for request in requests:
        if request:
            block.append(request)
            size += len(request.text) + 10
        if request is None or size > BLOCK_CHARACTERS:
            yield block, request is not None
            block, size = [], 0
    yield block, False
