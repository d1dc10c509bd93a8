"""The `output` of a command that answers each line or row of its input."""

import logging
import shutil
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from dialectmt.corpus.inputs import Input, Record
from dialectmt.files import atomic_file, extension, is_stream, is_table, local, write_lines, write_table
from dialectmt.files.writing import extend_workbook

log = logging.getLogger(__name__)


def write_results(
    output: str | Path, source: Input, added: Sequence[str], results: Iterable[tuple[Record, Sequence[object]]]
) -> None:
    """Each record's row with the `added` columns or, where the output is plain text, just the first of these."""
    columns = list(source.columns or ["text"])
    for name in added:
        while name in columns:  # the user's column stays
            name += "_new"
        columns.append(name)
    names = columns[-len(added) :]
    if source.sheets and extension(output) == ".xlsx" and not is_stream(source.path):
        extend_workbook(source.path, output, source.sheets, names, (values for _, values in results))
        return
    if source.has_more and _same_file(output, source.path):
        _keep_copy(local(source.path))
    if not is_table(output) and (source.columns is None or not is_stream(output)):
        write_lines(output, (str(values[0]) for _, values in results))
        return
    rows = (
        {**(record.cells or {"text": record.text}), **dict(zip(names, values, strict=True))}
        for record, values in results
    )
    write_table(output, columns, rows)


def _same_file(output: str | Path, path: str | Path) -> bool:
    return not (is_stream(output) or is_stream(path)) and local(output).exists() and local(output).samefile(local(path))


def _keep_copy(file: Path) -> None:
    copy = next(
        name for number in count(1) if not (name := file.with_name(f"original {number} of {file.name}")).exists()
    )
    with atomic_file(copy) as draft:
        shutil.copyfile(file, draft)
    log.info("%s: is both input and output, so the file as it was is kept as %s", file, copy.name)
