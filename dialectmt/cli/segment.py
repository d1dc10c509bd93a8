"""Cut text into bunsetsu and read its kanji: one line out for each line in.

  echo 明日は学校に行かへん。 | dialectmt segment
  dialectmt segment input=talk.xlsx output=talk.tsv script=original

input, output  Text files or tables; - is stdin or stdout. A table keeps its rows and gains a `segmented` column.
script         kana, original (as written) or romaji.
spelling       auto, phonetic (keep the transcriber's spaces and add none) or ordinary (use the tagger).
readings       A table of your own readings, with the columns `word` and `reading`.
keep_accents   Keep pitch-accent symbols such as ⸢ and ⸣.
"""

from dataclasses import dataclass

from dialectmt.corpus.inputs import open_input
from dialectmt.corpus.options import ReadOptions
from dialectmt.files import is_table, write_lines, write_table
from dialectmt.text.reader import Reader
from dialectmt.text.segmentation import check_options, segment
from dialectmt.text.user_readings import read_readings


@dataclass
class Config(ReadOptions):
    input: str = "-"
    output: str = "-"
    script: str = "kana"
    spelling: str = "auto"
    readings: str | None = None
    keep_accents: bool = False


def run(config: Config) -> None:
    check_options(config.script, config.spelling)
    reader = Reader(read_readings(config.readings) if config.readings else None)
    source = open_input(config.input, config)
    results = (
        (record, segment(record.text, reader, config.script, config.spelling, config.keep_accents))
        for record in source.records
    )
    if not is_table(config.output) and (source.columns is None or config.output != "-"):
        write_lines(config.output, (line for _, line in results))
        return
    columns = source.columns or ["text"]
    added = "segmented"
    while added in columns:
        added += "_new"
    rows = ((record.cells or {"text": record.text}) | {added: line} for record, line in results)
    write_table(config.output, [*columns, added], rows)
