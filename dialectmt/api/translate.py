"""`translate`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from dialectmt.api.keys import Place, as_lines, from_keys
from dialectmt.corpus.names import STANDARD
from dialectmt.pipeline.batch.file_options import FileOptions
from dialectmt.pipeline.run_folder import model_folder


@dataclass(kw_only=True)
class TranslateKeys(FileOptions):
    run: str
    input: str = "-"
    output: str = "-"
    glossary: str | None = None
    spelling: str = "auto"
    device: str = "auto"
    beam: int | None = None
    batch_size: int | None = None
    processes: int | None = None


def translate(run: Place, input: Place | Iterable[str], output: Place = "-", **keys: Any) -> list[str] | None:
    """Translates files into `output`, or returns the translations of a list. `Translator` keeps a model loaded."""
    options = from_keys(TranslateKeys, run=run, **keys)
    model_folder(run)  # a wrong folder is refused before anything slow
    from dialectmt.pipeline.batch.file_translation import translate_files
    from dialectmt.pipeline.routes import AUTO
    from dialectmt.pipeline.translator import Translator

    translator = Translator.load(
        run,
        options.device,
        beam=options.beam,
        batch_size=options.batch_size,
        spelling=options.spelling,
        glossary=options.glossary,
        processes=options.processes,
    )
    if isinstance(input, Place):
        translate_files(translator, input, output, options)
        return None
    lines = as_lines(input, output)
    return translator.translate(lines, options.source or AUTO, options.target or STANDARD, options.script)
