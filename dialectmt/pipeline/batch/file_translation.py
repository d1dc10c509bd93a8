"""Translates text files and tables, one or many, streamed from input to output."""

import logging
import os
import select
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path

from dialectmt.corpus.inputs import Input, Record, open_input
from dialectmt.corpus.names import STANDARD, is_standard
from dialectmt.corpus.outputs import write_results
from dialectmt.errors import UserError
from dialectmt.files import display, expand_inputs, extension, is_stream, is_table, local
from dialectmt.files.paths import refuse_documents
from dialectmt.pipeline.batch.doubts import describe, doubtful_chunks, marked
from dialectmt.pipeline.batch.file_options import FileOptions
from dialectmt.pipeline.batch.shards import Shard
from dialectmt.pipeline.batch.tally import Tally
from dialectmt.pipeline.lines.results import Translation
from dialectmt.pipeline.requests import Request
from dialectmt.pipeline.routes import AUTO
from dialectmt.pipeline.translator import Translator
from dialectmt.text.normalise import normalise

log = logging.getLogger(__name__)

AUTO_FILE = "auto_file"
EVIDENCE_LINES = 2000  # what `auto_file` reads before it decides


def translate_files(
    translator: Translator, input: str | Path, output: str | Path, options: FileOptions | None = None
) -> None:
    """`input` is a file, a folder or a glob. For several files `output` is a folder, in which each keeps its name."""
    refuse_documents(output)
    options, files = options or FileOptions(), _destinations(input, output)
    shard = None if options.shard is None else Shard.parse(options.shard)
    if shard and is_stream(input):
        raise UserError(f"shard={options.shard} needs files as input=, since a stream cannot be divided in advance.")
    if shard and len(files) > 1:
        files, shard = files[shard.number - 1 :: shard.total], None
    for source, destination in files:
        _translate_file(translator, source, shard.output(destination) if shard else destination, options, shard)


def _destinations(input: str | Path, output: str | Path) -> list[tuple[Path, str | Path]]:
    files = expand_inputs(input)
    is_folder = local(output).is_dir() or str(output).endswith(("/", os.sep))
    if files == [local(input)] and (not is_folder or is_stream(input)):
        return [(files[0], output)]
    if is_stream(output) or (not is_folder and (local(output).suffix or local(output).exists())):
        if len(files) == 1 or (is_stream(output) and not any(map(is_table, files))):
            return [(file, output) for file in files]
        raise UserError(f"input={input} names {len(files)} files, so output={output} should be a folder.")
    root = Path(os.path.commonpath([file.absolute().parent for file in files]))
    return [(file, local(output) / file.absolute().relative_to(root)) for file in files]


def _translate_file(
    translator: Translator, path: Path, output: str | Path, options: FileOptions, shard: Shard | None
) -> None:
    into_dialects = is_standard(options.source) if options.source else translator.model.direction == "to_dialect"
    role = "standard" if into_dialects else "text"
    source = open_input(path, options, role)
    name = options.source or AUTO
    if name == AUTO_FILE:
        name, source = _identify_file(translator, source, path)
    if shard:
        source = shard.rows(source, sum(1 for _ in open_input(path, options, role).records))
    if source.columns is None and (options.target or not into_dialects or len(translator.dialects) > 1):
        translator.route(name, options.target or STANDARD)  # a wrong name is refused before any input is awaited

    details = extension(output) == ".jsonl" if options.details is None else options.details
    if details and not is_table(output) and (source.columns is None or not is_stream(output)):
        raise UserError(f"details=true needs a table, such as an .xlsx file, but output={output} is plain text.")
    waiting: deque[tuple[Record, Request]] = deque()
    is_marked = extension(output) == ".xlsx"
    alternatives = options.alternatives if details else 0 if is_marked else None
    tally, is_piped = Tally(path, output), str(path) == "-"

    def requests() -> Iterator[Request | None]:
        for record in source.records:
            waiting.append((record, _request(translator, record, name, into_dialects, options)))
            yield waiting[-1][1]
            if is_piped and _input_pauses():
                yield None

    def results() -> Iterator[tuple[Record, Sequence[object]]]:
        for translation in translator.stream(requests(), options.script, alternatives):
            record, request = waiting.popleft()
            guessed = translation.source if request.source == AUTO and record.text.strip() else None
            tally.add(guessed, translation.confidence < options.doubtful_below)
            text = marked(translation, options.doubtful_below) if is_marked else translation.text
            yield record, (text, *(_details(translation, output, options) if details else ()))

    added = ["translation", *(["translated_from", "confidence", _chunk_column(output)] if details else [])]
    write_results(output, source, added, results())
    tally.finish(details)


def _request(translator: Translator, record: Record, source: str, into_dialects: bool, options: FileOptions) -> Request:
    """A key that the user gave outranks the table's dialect column."""
    target = options.target or STANDARD
    if not record.text.strip():
        return Request("", STANDARD, STANDARD)
    if into_dialects:
        only = translator.dialects[0] if len(translator.dialects) == 1 else None
        target = options.target or record.dialect or only or STANDARD
    elif options.source is None:
        source = record.dialect or AUTO
    try:
        return Request(record.text, *translator.route(source, target))
    except UserError as error:
        raise UserError(f"{record.origin}: {error}") from None


def _identify_file(translator: Translator, source: Input, path: Path) -> tuple[str, Input]:
    first = list(islice(source.records, EVIDENCE_LINES))
    texts = [normalise(record.text, translator.model.text.keep_accents) for record in first]
    label, probability = translator.model.identifier.identify_together(texts)
    log.info("%s: identified as %s (probability %.2f)", display(path), label, probability)
    return label, replace(source, records=chain(first, source.records))


def _chunk_column(output: str | Path) -> str:
    return "chunks" if extension(output) == ".jsonl" else "doubtful"


def _details(translation: Translation, output: str | Path, options: FileOptions) -> tuple[object, ...]:
    places: object = [asdict(chunk) for chunk in translation.chunks]
    if _chunk_column(output) == "doubtful":
        places = "; ".join(map(describe, doubtful_chunks(translation, options.doubtful_below)))
    return translation.source, translation.confidence, places


def _input_pauses() -> bool:
    """Whether the next line is not there yet, so that whoever types or pipes it may be waiting for an answer."""
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError):  # Windows cannot poll a pipe
        return sys.stdin.isatty()
