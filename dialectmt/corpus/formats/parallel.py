"""Line-parallel text files: line n of one is the translation of line n of the other."""

import re
from collections.abc import Iterator
from pathlib import Path

from dialectmt.corpus.formats.source import SEPARATORS, Source, split_in_name
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import Pair
from dialectmt.errors import UserError
from dialectmt.files import expand_inputs, is_table, read_lines

_STANDARD = re.compile("(?<![a-z])(standard|std|tgt|trg|target|norm)(?![a-z])|標準語|共通語", re.IGNORECASE)
_DIALECT = re.compile("(dialect|dial|dia|src|source|orig|text|方言)?", re.IGNORECASE)
_NO_DATA = re.compile("readme|licen[cs]e|notes?$", re.IGNORECASE)
_TEXT_EXTENSION = re.compile(r"(\.txt)?(\.gz)?$", re.IGNORECASE)


def read_parallel(files: list[Path], options: ReadOptions) -> Iterator[Source]:
    if options.standard_file:
        standard, *more = expand_inputs(options.standard_file)
        if more:
            raise UserError(f"standard_file={options.standard_file} names several files. Name one.")
        yield Source([file for file in files if file.samefile(standard)], ())
        for file in files:
            if not file.samefile(standard) and not _NO_DATA.match(_bare(file)):
                yield _source(file, standard, re.sub(f"(?<![a-z]){_DIALECT.pattern}$", "", _bare(file)), options)
        return
    for folder in dict.fromkeys(file.parent for file in files):
        beside = [file for file in expand_inputs(folder) if not is_table(file)]
        standards = [file for file in beside if _STANDARD.search(file.name)]
        for file in files:
            if file.parent != folder or file in standards:
                continue
            # osaka.standard.txt is closer to osaka.txt than standard.txt is.
            for standard in sorted(standards, key=lambda path: -len(path.name)):
                if (name := _shared_name(file, standard)) is not None:
                    yield _source(file, standard, name, options)
                    break


def _source(file: Path, standard: Path, name: str, options: ReadOptions) -> Source:
    name = name.strip(SEPARATORS) or file.resolve().parent.name
    return Source([file, standard], _pairs(file, standard, name, options), name=name)


def _bare(file: Path) -> str:
    return _TEXT_EXTENSION.sub("", file.name, count=1)


def _shared_name(file: Path, standard: Path) -> str | None:
    """What names the pair, if the two files' names differ only where one says "standard"."""
    word = list(_STANDARD.finditer(_bare(standard)))[-1]
    before, after = word.string[: word.start()], word.string[word.end() :]
    if _bare(file) == (before + after).strip(SEPARATORS):
        return _bare(file)
    other = re.fullmatch(f"{re.escape(before)}([^.]+){re.escape(after)}", _bare(file))
    if (
        not other
        or _NO_DATA.match(other[1])
        or file.name.removeprefix(_bare(file)) != standard.name[len(word.string) :]
    ):
        return None
    if _DIALECT.fullmatch(other[1]):
        return before + after
    # In story.osaka beside story.standard, the part that differs is the dialect.
    return f"{other[1]}.{split_in_name((before + after).strip(SEPARATORS))[1]}"


def _pairs(file: Path, standard: Path, dialect: str, options: ReadOptions) -> Iterator[Pair]:
    texts, standards = (list(read_lines(path, options.encoding)) for path in (file, standard))
    if len(texts) != len(standards):
        for lines in (texts, standards):
            while lines and not lines[-1].strip():
                lines.pop()
    if len(texts) != len(standards):
        raise UserError(
            f"{file} has {len(texts)} lines but {standard} has {len(standards)}. "
            "Parallel files need one line each for every sentence: look for a missing or broken line."
        )
    for number, (text, translation) in enumerate(zip(texts, standards, strict=True), 1):
        if text.strip() or translation.strip():
            yield Pair(dialect, text, translation, "", {}, f"{file}, line {number}")
