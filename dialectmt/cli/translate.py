"""Translate text files, tables or standard input: exactly one line or row out for each one in.

  echo ほんまに知らんかったわ。 | dialectmt translate run=runs/demo source=osaka
  dialectmt translate run=runs/demo input=talk.xlsx output=checked.xlsx details=true

input    A text file, a table, a folder or a glob; - is stdin. For several files, output is a folder.
output   A table gains a `translation` column; - is stdout.
source   The dialect of the input. By default a table's dialect column, or else auto, which identifies each line.
         auto_file identifies each file as a whole. With source=standard, a table's dialect column names the target.
target   standard (the default) or a dialect.
script   ordinary, kana (the paper's output) or romaji.
details  true adds the confidence and the doubtful places with their alternatives. JSONL has them by default.
glossary A word list with the columns text and standard, whose entries are translated as listed.
beam     1 is greedy search. By default, the model's own setting.
"""

from dataclasses import dataclass

from dialectmt.pipeline.file_options import FileOptions
from dialectmt.pipeline.run_folder import model_folder


@dataclass(kw_only=True)
class Config(FileOptions):
    run: str
    input: str = "-"
    output: str = "-"
    glossary: str | None = None
    spelling: str = "auto"
    device: str = "auto"
    beam: int | None = None
    batch_size: int | None = None


def run(config: Config) -> None:
    model_folder(config.run)  # a wrong folder is refused before torch loads
    from dialectmt.pipeline.file_translation import translate_files
    from dialectmt.pipeline.translator import Translator

    translator = Translator.load(
        config.run,
        config.device,
        beam=config.beam,
        batch_size=config.batch_size,
        spelling=config.spelling,
        glossary=config.glossary,
    )
    translate_files(translator, config.input, config.output, config)
