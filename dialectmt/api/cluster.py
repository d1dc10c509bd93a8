"""`cluster`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dialectmt.api.keys import Place, as_lines, from_keys
from dialectmt.clustering.options import ClusterOptions
from dialectmt.corpus.inputs import given_lines, open_input
from dialectmt.corpus.options import ReadOptions
from dialectmt.errors import UserError
from dialectmt.files import check_folder

if TYPE_CHECKING:
    from dialectmt.reports.cluster_files import Clusters


@dataclass(kw_only=True)
class ClusterKeys(ReadOptions, ClusterOptions):
    input: str = "-"
    output: str
    group: str | None = None


def cluster(
    input: Place | Iterable[str], output: Place | None = None, group: str | Iterable[object] | None = None, **keys: Any
) -> "Clusters":
    """Sorts the lines of a file or a list into dialects, and writes a report if there is an `output`.

    `group` is the name of a column or, for a list, a value for each line.
    """
    options = from_keys(ClusterKeys, output=output, **keys)
    options.check()
    if output is not None:
        check_folder(output, "clusters.tsv and the report")
    if isinstance(input, Place):
        source = open_input(input, options)
    else:
        columns = {"text": as_lines(input, None)}
        if not isinstance(group, str | None):
            columns["group"], group = as_lines(group, None), "group"
        source = given_lines(columns)
    if not isinstance(group, str | None):
        raise UserError("With a file as input, group= is the name of a column.")
    from dialectmt.reports.cluster_files import cluster_input

    return cluster_input(source, output, options, group)
