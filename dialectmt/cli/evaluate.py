"""Score a run, or any system's output, by syllable BLEU, chrF and CER, with plain copying beside it.

  dialectmt evaluate corpus=sample run=runs/demo
  dialectmt evaluate corpus=pairs.tsv hypotheses=other_system.txt output=scores.json
  dialectmt evaluate corpus=sample run=runs/new against=runs/old

run         A trained run, which translates the split.
hypotheses  Or a text file with one line per row of the split, or a table with a `translation` column.
against     Another run or file of translations. Adds the differences from it, with a paired bootstrap test.
split       test, dev, train or all.
direction   to_standard or to_dialect.
output      Also write the scores to a .json file or a table.
"""

from dataclasses import asdict, dataclass

from dialectmt.cli.printing import print_table
from dialectmt.errors import UserError
from dialectmt.evaluation.scores import Comparison
from dialectmt.files import extension, is_table, write_json, write_lines, write_table
from dialectmt.pipeline.evaluation import EvaluateOptions, run_evaluation

HEADER = ["dialect", "sentences", "bleu", "bleu_low", "bleu_high", "chrf", "cer", "copy_bleu", "copy_cer"]
DIFFERENCES = ["against_bleu", "bleu_diff", "diff_low", "diff_high", "bleu_p", "against_cer", "cer_diff", "cer_p"]


@dataclass(kw_only=True)
class Config(EvaluateOptions):
    output: str = "-"


def run(config: Config) -> None:
    output = config.output
    if output != "-" and extension(output) != ".json" and not is_table(output):
        raise UserError(f"output={output}: name a .json file or a table (.tsv, .csv, .xlsx, .jsonl).")
    scores = run_evaluation(config)
    rows = [
        [name, one.sentences, one.bleu, *one.bleu_interval, one.chrf, one.cer, one.copy_bleu, one.copy_cer]
        for name, one in scores.dialects.items()
    ]
    overall = [scores.macro_bleu, *scores.macro_bleu_interval, scores.chrf, scores.cer]
    rows.append(["all (macro BLEU)", scores.sentences, *overall, scores.copy_macro_bleu, scores.copy_cer])
    comparisons = [_cells(one.against) for one in scores.dialects.values()] + [_cells(scores.against)]
    if extension(output) == ".json":
        write_json(output, asdict(scores))
    elif output != "-":
        header = HEADER + DIFFERENCES if scores.against else HEADER
        whole = (dict(zip(header, row + more, strict=True)) for row, more in zip(rows, comparisons, strict=True))
        write_table(output, header, whole)
    print_table(HEADER, rows)
    if scores.against:
        write_lines("-", ["", f"This system minus {config.against}:"])
        print_table([HEADER[0], *DIFFERENCES], [[row[0], *more] for row, more in zip(rows, comparisons, strict=True)])
    write_lines("-", [f"signature: {scores.signature}"])


def _cells(one: Comparison | None) -> list[object]:
    if one is None:
        return []
    bleu = [one.bleu, one.bleu_difference, *one.bleu_difference_interval, f"{one.bleu_p:.3f}"]
    return [*bleu, one.cer, one.cer_difference, f"{one.cer_p:.3f}"]
