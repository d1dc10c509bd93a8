"""A prepared corpus on disk: a table to read and edit, with its settings and two reports beside it."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dialectmt.corpus.chunking import Bunsetsu
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.overview import STATISTICS, statistics
from dialectmt.corpus.pairs import Corpus
from dialectmt.corpus.prepare import (
    ORIGINAL_STANDARD,
    ORIGINAL_TEXT,
    Prepared,
    PrepareOptions,
    TextSettings,
    prepare_corpus,
)
from dialectmt.corpus.reading import read_corpus
from dialectmt.corpus.styles import Style
from dialectmt.corpus.swapped import warn_if_swapped
from dialectmt.errors import UserError, check_format
from dialectmt.files import (
    atomic_folder,
    expand_inputs,
    is_stream,
    is_table,
    local,
    read_json,
    stem,
    write_lines,
    write_table,
)
from dialectmt.files.jsonl import to_json
from dialectmt.text.words import Word

FORMAT = 1
TABLE = "corpus.tsv"


def read_pairs(path: str | Path, options: ReadOptions) -> Corpus:
    """`read_corpus`, which also takes the folder of a prepared corpus."""
    return read_corpus(_table(path), options)


def load_prepared(path: str | Path, options: PrepareOptions | None = None) -> Prepared:
    """Any corpus, raw or prepared, as chunk-aligned pairs."""
    options = options or PrepareOptions()
    corpus = read_pairs(path, options)
    warn_if_swapped(corpus.pairs, str(path))
    return prepare_corpus(corpus, options, *read_settings(path))


def read_settings(path: str | Path) -> tuple[TextSettings, dict[str, Bunsetsu]]:
    """What a prepared corpus remembers. A raw one remembers nothing."""
    table = _table(path)
    file = _beside(local(table), "prepared.json") if is_table(table) else None
    if file is None or not file.is_file():
        return TextSettings(), {}
    stored = read_json(file)
    check_format(file, stored, FORMAT)
    try:
        analyses = {
            line: [[Word(*word) for word in words] for words in bunsetsu] for line, bunsetsu in stored["words"].items()
        }
        return settings_from_json(stored["text"]), analyses
    except (KeyError, TypeError, AttributeError):
        raise UserError(f"{file}: is damaged. Prepare the corpus again, or delete this file.") from None


def settings_from_json(value: dict[str, Any]) -> TextSettings:
    styles = {label: Style(**style) for label, style in value["styles"].items()}
    return TextSettings(value["keep_accents"], value["readings"], styles)


def write_prepared(prepared: Prepared, output: str | Path) -> None:
    """Into a folder or, if `output` names a table, into that table and files beside it."""
    if is_table(output):
        _write(prepared, local(output))
    else:
        with atomic_folder(output) as folder:
            _write(prepared, folder / TABLE)


def check_output(corpus: str | Path, output: str | Path) -> None:
    """A raw corpus holds things that its prepared form does not, so it is never replaced."""
    if is_stream(output):
        raise UserError(f"output={output}: prepare writes several files. Name a folder or a table.")
    table = local(output) if is_table(output) else local(output) / TABLE
    is_read = corpus != "sample" and table.exists() and any(map(table.samefile, expand_inputs(corpus)))
    if is_read and not _beside(table, "prepared.json").exists():
        raise UserError(f"{table}: is the corpus itself, which would be lost. Choose another output=.")


def _table(path: str | Path) -> str | Path:
    inside = local(path) / TABLE
    return inside if _beside(inside, "prepared.json").is_file() else path


def _beside(table: Path, name: str) -> Path:
    return table.with_name(f"{stem(table)}.{name}")


def _write(prepared: Prepared, table: Path) -> None:
    words: dict[str, Bunsetsu] = {}
    for aligned in prepared.pairs:
        sides = {aligned.pair.text: aligned.text.words, aligned.pair.standard: aligned.standard.words}
        words |= {line: bunsetsu for line, bunsetsu in sides.items() if bunsetsu}
    stored = {"format": FORMAT, "text": asdict(prepared.settings), "words": words}
    write_lines(_beside(table, "prepared.json"), [to_json(stored)])  # without indents: half the size, and far quicker
    write_table(_beside(table, "statistics.tsv"), STATISTICS, statistics(prepared))
    stripped = ({"mark": mark, "count": count} for mark, count in prepared.stripped.most_common())
    write_table(_beside(table, "stripped.tsv"), ["mark", "count"], stripped)
    left_out = (asdict(entry.pair) | {"reason": entry.reason} for entry in prepared.left_out)
    write_table(_beside(table, "left_out.tsv"), ["origin", "reason", "dialect", "text", "standard"], left_out)
    own = ["dialect", "text", "standard", "split"]
    extra = {name: None for aligned in prepared.pairs for name in aligned.pair.extra}
    # A further column that has the name of one of ours must not overwrite it.
    renamed = {name: f"{name}_input" if name in own else name for name in extra}
    write_table(table, [*own, *renamed.values(), ORIGINAL_TEXT, ORIGINAL_STANDARD], _rows(prepared, renamed))


def _rows(prepared: Prepared, renamed: dict[str, str]) -> Iterator[dict[str, str]]:
    for aligned in prepared.pairs:
        pair = aligned.pair
        yield {renamed[name]: cell for name, cell in pair.extra.items()} | {
            "dialect": pair.dialect,
            "text": " ".join(aligned.text.kana),
            "standard": " ".join(aligned.standard.kana),
            "split": pair.split,
            ORIGINAL_TEXT: pair.text,
            ORIGINAL_STANDARD: pair.standard,
        }
