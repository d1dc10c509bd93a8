"""Run one of the papers' experiments on a corpus.

  dialectmt experiment name=sato_confusion corpus=news.tsv output=results

Writes output/NAME.tsv, the same table as .md and .tex, and a figure as .svg and .png.

The sato_ experiments take a parallel corpus or a table of dialect and text. They use the keys of
`cluster method=paper`; pool=false drops the sentences under min_letters, which are otherwise joined.

Names:
"""

from dataclasses import dataclass

from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.registry import EXPERIMENTS, run_experiment

__doc__ = (__doc__ or "") + "".join(f"  {name:<16}{entry.summary}\n" for name, entry in EXPERIMENTS.items())
_MOST_ROWS_PRINTED = 60


@dataclass
class Config(ExperimentOptions):
    pass


def run(config: Config) -> None:
    result = run_experiment(config)

    from dialectmt.reports.tables import markdown_lines

    if len(result.table.rows) <= _MOST_ROWS_PRINTED:
        print(*markdown_lines(result.table), "", sep="\n")
    print(f"Wrote {config.output.rstrip('/')}/{config.name}.tsv, .md, .tex, .svg and .png")
