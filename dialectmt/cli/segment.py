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

from dialectmt.corpus.inputs import open_input, write_results
from dialectmt.corpus.options import ReadOptions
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
        (record, [segment(record.text, reader, config.script, config.spelling, config.keep_accents)])
        for record in source.records
    )
    write_results(config.output, source, ["segmented"], results)
