"""`atlas`."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dialectmt.api.keys import Place, from_keys
from dialectmt.corpus.options import ReadOptions
from dialectmt.dialectometry.options import AtlasOptions
from dialectmt.errors import UserError
from dialectmt.files import check_folder

if TYPE_CHECKING:
    from dialectmt.dialectometry.atlas import Atlas

log = logging.getLogger(__name__)

_DPI_RANGE = 50, 1200


@dataclass(kw_only=True)
class AtlasKeys(ReadOptions, AtlasOptions):
    output: str
    pdf: bool = False
    dpi: int = 150
    # How a parallel corpus is read, as in `prepare`.
    spelling: str = "auto"
    keep_accents: bool = False
    readings: str | None = None


def atlas(output: Place | None = None, **keys: Any) -> "Atlas":
    """Analyses a `run`, a `corpus` or `distances`, and draws the result if there is an `output`."""
    options = from_keys(AtlasKeys, output=output, **keys)
    options.check()
    if not _DPI_RANGE[0] <= options.dpi <= _DPI_RANGE[1]:
        raise UserError(f"dpi={options.dpi} is out of range. Choose from {_DPI_RANGE[0]} to {_DPI_RANGE[1]}.")
    if output is not None:
        check_folder(output, "index.html, the figures and the tables")
    from dialectmt.dialectometry.atlas import analyse
    from dialectmt.dialectometry.sources import measure

    log.info("Measuring %s", options.run or options.corpus or options.distances)
    result = analyse(measure(options, options), options)
    if output is not None:
        log.info("Drawing the figures")
        from dialectmt.reports.atlas.writing import write_atlas

        write_atlas(result, output, options.dpi, options.pdf)
    return result
