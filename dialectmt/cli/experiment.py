"""Run one of the papers' experiments on a corpus.

  dialectmt experiment name=systems corpus=fieldwork.xlsx output=results seeds=1,2,3
  dialectmt experiment name=sato_confusion corpus=news.tsv output=results

Writes output/NAME.tsv, the same table as .md and .tex, and a figure as .svg and .png.

The translation experiments (Abe et al.) take a parallel corpus. They keep their models and share them: give the same
command again to go on after an interruption. The sato_ experiments also take a table of dialect and text.

Names:
"""

from dataclasses import dataclass, field

from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.registry import EXPERIMENTS, run_experiment
from dialectmt.nmt.settings import ModelSettings

__doc__ = (__doc__ or "") + "".join(f"  {name:<16}{summary}\n" for name, summary in EXPERIMENTS.items())
_MOST_ROWS_PRINTED = 60


@dataclass
class Config(ExperimentOptions):
    model: ModelSettings = field(default_factory=ModelSettings)  # the base that conf/model/ changes


def run(config: Config) -> None:
    result = run_experiment(config)

    from dialectmt.reports.tables import markdown_lines

    if len(result.table.rows) <= _MOST_ROWS_PRINTED:
        print(*markdown_lines(result.table), "", sep="\n")
    details = f", and {config.name}_details.tsv, .md and .tex" if result.details else ""
    print(f"Wrote {config.output.rstrip('/')}/{config.name}.tsv, .md, .tex, .svg and .png{details}")
