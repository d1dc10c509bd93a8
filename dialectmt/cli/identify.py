"""Name the dialect of each line, `standard` included, with a calibrated probability.

  echo ほんまに知らんかったわ。 | dialectmt identify run=runs/demo
  dialectmt identify run=runs/demo input=posts.txt output=posts.tsv

run            A trained run. The answer is always one of its dialects, or standard.
input, output  A text file or a table in, a table of text, dialect and probability out; - is stdin or stdout.
together       Take all lines to be in one dialect, and give each the same answer.
"""

from dataclasses import dataclass, field

from dialectmt.corpus.options import ReadOptions


@dataclass
class Config(ReadOptions):
    run: str = field(kw_only=True)
    input: str = "-"
    output: str = "-"
    together: bool = False


def run(config: Config) -> None:
    from dialectmt.clustering.identifier import Identifier
    from dialectmt.clustering.identifying import identify_file
    from dialectmt.pipeline.run_folder import model_folder

    identify_file(Identifier.load(model_folder(config.run)), config.input, config.output, config, config.together)
