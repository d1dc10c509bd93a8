"""`identify`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from dialectmt.api.keys import Place, as_lines, from_keys
from dialectmt.corpus.options import ReadOptions
from dialectmt.pipeline.run_folder import model_folder


@dataclass(kw_only=True)
class IdentifyKeys(ReadOptions):
    run: str
    input: str = "-"
    output: str = "-"
    together: bool = False


def identify(
    run: Place, input: Place | Iterable[str], output: Place = "-", **keys: Any
) -> list[tuple[str, float]] | None:
    """Writes the dialect of a file's lines to `output`, or returns (dialect, probability) for each of a list."""
    options = from_keys(IdentifyKeys, run=run, **keys)
    from dialectmt.clustering.identifier import Identifier
    from dialectmt.clustering.identifying import identify_file

    identifier = Identifier.load(model_folder(run))
    if isinstance(input, Place):
        identify_file(identifier, input, output, options, options.together)
        return None
    lines = as_lines(input, output)
    return [identifier.identify_together(lines)] * len(lines) if options.together else identifier.identify(lines)
