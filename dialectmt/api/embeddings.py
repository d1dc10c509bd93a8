"""`embeddings`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.files import write_json

if TYPE_CHECKING:
    from dialectmt.dialectometry.embeddings import Embeddings


@dataclass
class EmbeddingsKeys:
    run: str
    output: str = "-"
    vectors: str = "labels"
    sites: str | None = None
    neighbours: int = 3
    report: str | None = None


def embeddings(run: Place, output: Place | None = None, **keys: Any) -> "Embeddings":
    """A vector for each dialect and for the standard, with its neighbours, exported if there is an `output`."""
    options = from_keys(EmbeddingsKeys, run=run, **keys)
    from dialectmt.dialectometry.embeddings import export_embeddings

    result = export_embeddings(run, output, options.vectors, options.sites, options.neighbours)
    if options.report:
        write_json(options.report, result.to_json())
    return result
