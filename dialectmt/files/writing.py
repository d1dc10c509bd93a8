"""Writing lines, tables and JSON as UTF-8: streamed, and atomic unless the output is a pipe."""

import io
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, cast

from dialectmt.files.atomic import atomic_file, open_stream, writing
from dialectmt.files.delimited import csv_lines, tsv_lines
from dialectmt.files.jsonl import to_json
from dialectmt.files.paths import extension, is_gzip, is_stream, refuse_documents
from dialectmt.files.table import SheetRows, StandIn


class _Packed(io.BufferedIOBase):
    """From Python 3.12, a GzipFile that meets a full disk prints a traceback when it is collected."""

    def __init__(self, file: Any) -> None:
        self._file, self.packer = file, zlib.compressobj(wbits=31)  # gzip, with no name or time in it

    def write(self, data: Any) -> int:
        self._file.write(self.packer.compress(data))
        return len(data)


@contextmanager
def _output(path: str | Path) -> Iterator[io.BufferedIOBase]:
    refuse_documents(path)
    with writing(path), ExitStack() as stack:
        if is_stream(path):
            file = stack.enter_context(open_stream(path))
        else:
            file = stack.enter_context(stack.enter_context(atomic_file(path)).open("wb"))
        if is_gzip(path):
            yield (packed := _Packed(file))
            file.write(packed.packer.flush())
        else:
            yield cast(io.BufferedIOBase, file)


def write_lines(path: str | Path, lines: Iterable[str]) -> None:
    is_awaited = is_stream(path)
    with _output(path) as file:
        for line in lines:
            file.write(f"{line}\n".encode(errors="backslashreplace"))  # a file name in a cell may be no valid Unicode
            if is_awaited:
                file.flush()


def write_json(path: str | Path, value: object) -> None:
    write_lines(path, [to_json(value, indent=1)])


def write_table(path: str | Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Write in the format that the extension names, or as TSV. A cell that a row lacks is empty."""
    kind = extension(path)
    if kind == ".jsonl":
        write_lines(path, (to_json({name: _original(row.get(name)) for name in columns}) for row in rows))
        return
    header = [_original(name) for name in columns]
    grid = chain([header], ([row.get(name) for name in columns] for row in rows))
    if kind == ".xlsx":
        from dialectmt.files.workbooks.writing import spare_other_sheets, xlsx_bytes

        spare_other_sheets(path)
        with _output(path) as file:
            file.write(xlsx_bytes(grid, str(path)))
    else:
        write_lines(path, csv_lines(grid) if kind == ".csv" else tsv_lines(grid))


def extend_workbook(
    source: str | Path,
    path: str | Path,
    sheets: Sequence[SheetRows],
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
) -> None:
    """Write the workbook `source` whole, with more columns beside the rows that were read from its `sheets`."""
    from dialectmt.files.workbooks.extending import extended_bytes
    from dialectmt.files.workbooks.writing import spare_other_sheets

    spare_other_sheets(path, kept_from=source)
    with _output(path) as file:
        file.write(extended_bytes(source, sheets, columns, rows))


def _original(value: object) -> object:
    return value.original if isinstance(value, StandIn) else value
