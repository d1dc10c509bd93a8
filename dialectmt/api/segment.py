"""`segment`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from dialectmt.api.keys import Place, as_lines, from_keys
from dialectmt.corpus.inputs import open_input
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.outputs import write_results
from dialectmt.text import segmentation
from dialectmt.text.reader import Reader
from dialectmt.text.user_readings import read_readings


@dataclass
class SegmentKeys(ReadOptions):
    input: str = "-"
    output: str = "-"
    script: str = "kana"
    spelling: str = "auto"
    readings: str | None = None
    keep_accents: bool = False


def segment(input: Place | Iterable[str], output: Place = "-", **keys: Any) -> list[str] | None:
    """Cuts a file into bunsetsu and writes them to `output`, or returns those of a list, with spaces between them."""
    options = from_keys(SegmentKeys, **keys)
    segmentation.check_options(options.script, options.spelling)
    reader = Reader(read_readings(options.readings) if options.readings else None)

    def cut(line: str) -> str:
        return segmentation.segment(line, reader, options.script, options.spelling, options.keep_accents)

    if not isinstance(input, Place):
        return list(map(cut, as_lines(input, output)))
    source = open_input(input, options)
    write_results(output, source, ["segmented"], ((record, [cut(record.text)]) for record in source.records))
    return None
