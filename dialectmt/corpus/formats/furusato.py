"""日本のふるさとことば集成: for each site, NAME008.txt in the dialect and NAME009.txt in the standard."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from dialectmt.corpus.formats.source import SEPARATORS, Source
from dialectmt.corpus.marks import FURUSATO
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import LeftOut, Pair
from dialectmt.errors import UserError
from dialectmt.files import read_lines

TURN_START = re.compile(r"\s*(\d{1,6})\s*([A-ZＡ-Ｚ]\d?)\s*[：:]")
_FILE_NAME = re.compile(r"(.*)00[89](\.txt(?:\.gz)?)", re.IGNORECASE)
_OPENING_LINES = 50


class _Turn(NamedTuple):
    label: tuple[str, str]  # number and speaker; both empty for what precedes the first turn
    lines: list[str]
    origin: str


def is_furusato(file: Path, options: ReadOptions) -> bool:
    """The name alone could be any numbered file's, so the text must have turns too."""
    if not _FILE_NAME.fullmatch(file.name) or not file.is_file():
        return False
    return any(map(TURN_START.match, islice(read_lines(file, options.encoding), _OPENING_LINES)))


def read_furusato(files: list[Path], options: ReadOptions) -> Iterator[Source]:
    seen = set()
    for file in files:
        name = _FILE_NAME.fullmatch(file.name)
        if not name or file in seen or not is_furusato(file, options):
            continue
        sides = [file.with_name(f"{name[1]}{number}{name[2]}") for number in ("008", "009")]
        seen.update(sides)
        for side in sides:
            if not side.is_file():
                raise UserError(f"{file}: its other half, {side.name}, is missing. Put the two in one folder.")
        dialect = name[1].strip(SEPARATORS) or file.resolve().parent.name
        yield Source(sides, _pairs(dialect, _turns(sides[0], options), _turns(sides[1], options)), FURUSATO)


def _turns(file: Path, options: ReadOptions) -> list[_Turn]:
    turns: list[_Turn] = []
    for number, line in enumerate(read_lines(file, options.encoding), 1):
        origin = f"{file}, line {number}"
        if start := TURN_START.match(line):
            label = str(int(start[1])), unicodedata.normalize("NFKC", start[2])
            turns.append(_Turn(label, [line[start.end() :]], origin))
        elif turns:
            turns[-1].lines.append(line)
        elif line.strip():
            turns.append(_Turn(("", ""), [line], origin))
    return turns


def _pairs(dialect: str, spoken: list[_Turn], written: list[_Turn]) -> Iterator[Pair | LeftOut]:
    """Turns are matched by their labels, so that a stray line or a missing turn shifts nothing."""
    matcher = SequenceMatcher(None, [turn.label for turn in spoken], [turn.label for turn in written])
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        for left, right in zip_longest(spoken[start:end], written[other_start:other_end]):
            if left and right and left.label[0] == right.label[0]:
                pair = _pair(dialect, left, left.lines, right.lines)
                yield pair if left.label[0] else LeftOut(pair, "stands before the first turn")
                continue
            if left:
                yield LeftOut(_pair(dialect, left, left.lines, []), "the standard file has no such turn")
            if right:
                yield LeftOut(_pair(dialect, right, [], right.lines), "the dialect file has no such turn")


def _pair(dialect: str, turn: _Turn, text: list[str], standard: list[str]) -> Pair:
    extra = {"turn": turn.label[0], "speaker": turn.label[1]}
    return Pair(dialect, "　".join(text).strip(), "　".join(standard).strip(), "", extra, turn.origin)
