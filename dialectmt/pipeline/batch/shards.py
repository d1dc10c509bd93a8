"""`shard=3/8`: one job's part of an input that several jobs translate."""

import re
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

from dialectmt.corpus.inputs import Input
from dialectmt.errors import UserError
from dialectmt.files import is_stream, local
from dialectmt.files.paths import stem


class Shard(NamedTuple):
    number: int  # from 1
    total: int

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
        if not match or not 1 <= int(match[1]) <= int(match[2]):
            raise UserError(f"shard={text} should be a part and the number of parts, from 1/8 to 8/8 for example.")
        return cls(int(match[1]), int(match[2]))

    def rows(self, source: Input, count: int) -> Input:
        """Its stretch of so many rows. The parts' outputs, joined in order, are the whole."""
        start, stop = (count * number // self.total for number in (self.number - 1, self.number))
        return replace(source, records=islice(source.records, start, stop), sheets=())

    def output(self, output: str | Path) -> str | Path:
        """A name of its own, so that no job overwrites another's: out.03-of-16.tsv."""
        if is_stream(output):
            return output
        path = local(output)
        cut = len(stem(path))
        return path.with_name(
            f"{path.name[:cut]}.{self.number:0{len(str(self.total))}}-of-{self.total}{path.name[cut:]}"
        )
