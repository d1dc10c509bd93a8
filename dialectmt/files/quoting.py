"""Lines to cells, where a quotation mark may be syntax or may be text.

CSV quotes as a rule. TSV comes both ways, and the csv module either swallows the rows after a cell that merely starts
with a quotation mark or leaves a spreadsheet's quoting in the text. So the lines themselves decide.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from dialectmt.files import limits
from dialectmt.files.table import NumberedCells

_EVIDENCE_LINES = 2_000
_WIDE = 8  # with this many columns, no cell of a CSV looks like a run of whole rows by chance
_INSIDE_QUOTES = re.compile(r'(?:[^"]++|"")*+')
Rule = Callable[[str], object]  # given what stands between the quotes: are they syntax?


class _Lines:
    """Lines, with a view of those to come."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._source = iter(lines)
        self._ahead: deque[str] = deque()

    def take(self) -> str | None:
        return self._ahead.popleft() if self._ahead else next(self._source, None)

    def upcoming(self, most: int = limits.LINE_CHARACTERS) -> Iterator[str]:
        """The next lines, up to the length of the longest cell allowed."""
        size = 0
        for line in islice(chain(self._ahead, self._fetched()), most):
            yield line
            size += len(line) + 1
            if size > limits.LINE_CHARACTERS:
                return

    def _fetched(self) -> Iterator[str]:
        for line in self._source:
            self._ahead.append(line)
            yield line


def _always(content: str) -> bool:
    return True


def _split(line: str, following: Iterator[str], separator: str, rule: Rule) -> tuple[list[str], list[bool], int]:
    """The cells of the row that starts on `line`, which of them were quoted, and how many more lines it took."""
    cells, quoted, taken, position = [], [], 0, 0
    spare: deque[str] = deque()
    padding = re.compile("" if separator == "\t" else " *")
    while position <= len(line):
        content = None
        start = _end(padding, line, position)
        if line.startswith('"', start):
            last, parts, borrowed = line, [], []
            start += 1
            while (end := _end(_INSIDE_QUOTES, last, start)) == len(last):
                more = spare.popleft() if spare else next(following, None)
                if more is None:
                    break
                parts.append(last[start:])
                borrowed.append(more)
                last, start = more, 0
            after = _end(padding, last, end + 1)
            if end < len(last) and last[after : after + 1] in ("", separator):
                content = "\n".join([*parts, last[start:end]]).replace('""', '"')
            if content is not None and rule(content):
                line, position, taken = last, after + 1, taken + len(borrowed)
            else:
                content = None
                spare.extendleft(reversed(borrowed))
        quoted.append(content is not None)
        if content is None:
            stop = line.find(separator, position)
            content = line[position:] if stop < 0 else line[position:stop]
            position += len(content) + 1
        cells.append(content)
    return cells, quoted, taken


def _end(pattern: re.Pattern[str], line: str, position: int) -> int:
    match = pattern.match(line, position)
    return match.end() if match else position


def _tsv_rule(lines: list[str], in_header: bool) -> Rule:
    """Which quotes are syntax, judged from the first lines that have any.

    A program that quotes leaves no quotation mark in a bare cell, and Excel leaves no comma there either.
    """
    bare: list[str] = []
    rows = _Lines(lines)
    while (line := rows.take()) is not None:
        cells, quoted, taken = _split(line, rows.upcoming(), "\t", _always)
        bare += (cell for cell, is_quoted in zip(cells, quoted, strict=True) if not is_quoted)
        for _ in range(taken):
            rows.take()
    if any('"' in cell for cell in bare):
        return re.compile("[\t\n]").search
    if in_header:  # no header needs quotes, so this program quotes every cell
        return _always
    return re.compile('[\t\n"]' if any("," in cell for cell in bare) else '[\t\n",]').search


def split_rows(lines: Iterable[str], separator: str) -> Iterator[NumberedCells]:
    """Each row's first line number and its cells."""
    source = _Lines(lines)
    rule: Rule | None = None if separator == "\t" else _always
    number = width = 0
    while (line := source.take()) is not None:
        number += 1
        cells, taken = line.split(separator), 0
        if '"' in line:
            if rule is None:
                in_header = width < len(cells) and all(cell[:1] in '"' for cell in cells)
                rule = _tsv_rule([line, *source.upcoming(_EVIDENCE_LINES)], in_header)
            unquoted, _, taken = _split(line, source.upcoming(), separator, rule)
            # Two stray quotation marks can look like one long cell, but then each line is a full row by itself.
            is_doubtful = (rule is not _always or width >= _WIDE) and (taken or len(unquoted) < len(cells))
            spanned = chain([line], source.upcoming(taken))
            if is_doubtful and all(part.count(separator) + 1 == width for part in spanned):
                taken = 0
            else:
                cells = unquoted
        yield number, cells
        width = max(width, len(cells))
        for _ in range(taken):
            source.take()
        number += taken
