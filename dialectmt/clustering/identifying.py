"""Identify every line of a file, as a stream."""

import logging
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from dialectmt.clustering.identifier import Identifier
from dialectmt.corpus.inputs import Record, open_input
from dialectmt.corpus.options import ReadOptions
from dialectmt.errors import UserError
from dialectmt.files import is_table, local, write_table

log = logging.getLogger(__name__)

COLUMNS = ["text", "dialect", "probability"]
_BATCH = 2000


def identify_file(
    identifier: Identifier,
    source: str | Path,
    output: str | Path,
    options: ReadOptions | None = None,
    together: bool = False,
) -> None:
    """One row for each line or row, in order. A blank one has no dialect."""
    records = open_input(source, options).records
    if is_table(source) and local(source).resolve() == local(output).resolve():
        raise UserError(f"{output}: the result would replace the table's own columns. Name another output.")
    chosen: Counter[str] = Counter()

    def rows() -> Iterator[dict[str, object]]:
        for text, (dialect, probability) in _answers(identifier, records, together):
            if text.strip():
                chosen[dialect] += 1
                yield {"text": text, "dialect": dialect, "probability": round(probability, 4)}
            else:
                yield {"text": text}

    write_table(output, COLUMNS, rows())
    if chosen.total() > 1:
        log.info("Most often: %s", ", ".join(f"{name} ({count:,})" for name, count in chosen.most_common(5)))


def _answers(
    identifier: Identifier, records: Iterator[Record], together: bool
) -> Iterator[tuple[str, tuple[str, float]]]:
    while texts := [record.text for record in islice(records, None if together else _BATCH)]:
        answers = [identifier.identify_together(texts)] * len(texts) if together else identifier.identify(texts)
        yield from zip(texts, answers, strict=True)
