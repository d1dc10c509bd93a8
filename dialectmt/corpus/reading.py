"""Reading a corpus from any of its formats, with an account of every row that is not kept."""

import gc
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from dialectmt.corpus.formats.registry import FORMATS
from dialectmt.corpus.formats.source import Source, split_in_name, split_named
from dialectmt.corpus.marks import choose_convention, strip_pair
from dialectmt.corpus.names import is_standard, unify_labels
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import Corpus, LeftOut, Pair
from dialectmt.errors import UserError, abridged
from dialectmt.files import expand_inputs, local, read_lines
from dialectmt.resources import SAMPLE

log = logging.getLogger(__name__)

_ABOUT_DATA = re.compile("readme|licen[cs]e|sites", re.IGNORECASE)
_split_named, _is_standard = cache(split_named), cache(is_standard)


def read_corpus(path: str | Path, options: ReadOptions | None = None) -> Corpus:
    """The pairs in a file, a folder or a glob. "sample" is the bundled corpus."""
    options = options or ReadOptions()
    corpus = Corpus()
    with _no_garbage_collection():
        read = []
        for source in _sources(SAMPLE if path == "sample" else path, options):
            start = len(corpus.pairs)
            _add(source, corpus, options)
            read.append((source, corpus.pairs[start:]))
    _split_by_names(read)
    if not corpus.pairs:
        first = corpus.left_out[0] if corpus.left_out else None
        cause = f"every row is left out ({first.pair.origin}: {first.reason})" if first else "it is empty"
        raise UserError(f"{path}: no sentence pairs, as {cause}. A pair needs dialect text and its standard form.")
    spelling = unify_labels(pair.dialect for pair in corpus.pairs)
    for pair in (*corpus.pairs, *(entry.pair for entry in corpus.left_out)):
        pair.dialect = spelling.get(pair.dialect, pair.dialect)
    return corpus


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Reading keeps all that it makes, so the collector's passes find nothing, and cost a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _files(path: str | Path) -> list[Path]:
    """A folder's own files or, if it has none that could be data, those of its subfolders.

    Results are often written below the corpus, and must not be read back as more of it.
    """
    files = expand_inputs(path, recursive=True)
    if not local(path).is_dir():
        return files
    own = [file for file in files if file.parent == local(path)]
    if all(_ABOUT_DATA.search(file.name) for file in own):
        return files
    if len(own) < len(files):
        log.warning("%s: its subfolders are passed over. To read them, give corpus='%s'", path, Path(path, "**", "*"))
    return own


def _split_by_names(read: list[tuple[Source, list[Pair]]]) -> None:
    """Files or sheets named train, dev and test are those splits. One test.tsv by itself is just a name."""
    splits = {split_in_name(source.name)[1] for source, _ in read} - {""}
    if "train" not in splits or len(splits) < 2:
        return
    for source, pairs in read:
        rest, split = split_in_name(source.name)
        dialect = rest or source.files[0].resolve().parent.name
        for pair in pairs:
            pair.split = pair.split or split
            pair.dialect = dialect if pair.dialect == source.name else pair.dialect


def _sources(path: str | Path, options: ReadOptions) -> Iterator[Source]:
    files = remaining = _files(path)
    for read in FORMATS:
        taken: set[Path] = set()
        for source in read(remaining, options):
            taken.update(source.files)
            yield source
        remaining = [file for file in remaining if file not in taken]
    if remaining == files:
        if len(files) == 1:
            next(read_lines(files[0], options.encoding), None)  # a binary file is refused as such
        raise UserError(
            f"{path}: not a corpus that can be read. Give a table (.tsv, .csv, .xlsx, .jsonl), an ELAN .eaf file, "
            "or a text file of dialect sentences with standard_file= naming their translations."
        )
    if remaining:
        names = abridged([file.name for file in remaining])
        log.warning("%s: %d files in no corpus format are passed over: %s", path, len(remaining), names)


def _add(source: Source, corpus: Corpus, options: ReadOptions) -> None:
    convention = choose_convention(options, source.marks)
    for row in source.rows:
        if isinstance(row, LeftOut):
            corpus.left_out.append(row)
            continue
        reason = _fault(row)
        if convention and not reason:
            text, standard = strip_pair(row.text, row.standard, convention, corpus.stripped)
            if text and standard:
                row.text, row.standard = text, standard
            else:
                reason = f"the {'standard' if text else 'dialect'} side holds only transcription marks"
        if reason:
            corpus.left_out.append(LeftOut(row, reason))
        else:
            row.split = _split_named(row.split) or ""
            corpus.pairs.append(row)


def _fault(pair: Pair) -> str | None:
    if not pair.text.strip():
        return "the dialect side is empty"
    if not pair.standard.strip():
        return "the standard side is empty"
    if not pair.dialect.strip():
        return "no dialect is named"
    if _is_standard(pair.dialect):
        return "its dialect has the name of the standard"
    if _split_named(pair.split) is None:
        return f"the split {pair.split!r} is none of train, dev and test"
    return None
