"""Scores a run, or a file of any system's output, on a split of a corpus."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.pairs import Pair
from dialectmt.corpus.prepare import SplitOptions, as_written, split_pairs
from dialectmt.corpus.prepared_files import read_pairs, read_settings
from dialectmt.errors import UserError, check_choice
from dialectmt.evaluation.scores import Scores, score
from dialectmt.files import fold, is_table, open_table, read_lines
from dialectmt.pipeline.run_folder import model_folder, read_manifest

SPLITS = ("test", "dev", "train", "all")


@dataclass(kw_only=True)
class EvaluateOptions(SplitOptions):
    corpus: str
    run: str | None = None
    hypotheses: str | None = None
    split: str = "test"
    direction: str | None = None  # None: to_standard, unless the run was trained to_dialect
    device: str = "auto"
    beam: int | None = None


def evaluate(corpus: str | Path, **keys: Any) -> Scores:
    """Scores as `dialectmt evaluate` does, with the same keys."""
    return run_evaluation(EvaluateOptions(corpus=str(corpus), **keys))


def run_evaluation(options: EvaluateOptions) -> Scores:
    check_choice("split", options.split, SPLITS)
    if (options.run is None) == (options.hypotheses is None):
        raise UserError("evaluate needs either run= (a trained run) or hypotheses= (a file of translations).")
    direction, readings = options.direction, read_settings(options.corpus)[0].readings
    if options.run:
        manifest = read_manifest(model_folder(options.run))
        # The run's own way of splitting, or its training rows would be scored as test.
        options = replace(options, **manifest.get("split", {}))
        direction = direction or manifest.get("direction", "").replace("both", "")
        readings = manifest.get("text", {}).get("readings", {})
    direction = direction or "to_standard"
    check_choice("direction", direction, ("to_standard", "to_dialect"))

    pairs = _pairs(options)
    dialects = [pair.dialect for pair in pairs]
    sources, references = [pair.text for pair in pairs], [pair.standard for pair in pairs]
    labels: tuple[list[str] | str, list[str] | str] = dialects, STANDARD
    if direction == "to_dialect":
        sources, references, labels = references, sources, labels[::-1]
    if options.run:
        from dialectmt.pipeline.translator import Translator  # loads torch

        hypotheses = Translator.load(options.run, options.device, beam=options.beam).translate(sources, *labels, "kana")
    else:
        hypotheses = _read_hypotheses(options, len(pairs))
    return score(dialects, sources, hypotheses, references, readings)


def _pairs(options: EvaluateOptions) -> list[Pair]:
    pairs = read_pairs(options.corpus, options).pairs
    # Where the corpus names the wanted split, every such row counts, even one that training would borrow for dev.
    if options.split != "all" and not any(pair.split == options.split for pair in pairs):
        pairs = split_pairs(pairs, options)
    chosen = [as_written(pair, keep_accents=True) for pair in pairs if options.split in (pair.split, "all")]
    if not chosen:
        raise UserError(f"{options.corpus}: has no {options.split} rows. Choose split=dev or split=all.")
    return chosen


def _read_hypotheses(options: EvaluateOptions, expected: int) -> list[str]:
    path = str(options.hypotheses)
    if is_table(path):
        table = open_table(path, options.encoding, headers=["translation"])
        column = next((name for name in table.columns if fold(name) == "translation"), None)
        if column is None:
            raise UserError(f"{path}: has no translation column. Give that, or plain text with one line per row.")
        lines = [row.cells[column] for row in table.rows]
    else:
        lines = list(read_lines(path, options.encoding))
    while len(lines) > expected and not lines[-1].strip():
        lines.pop()
    if len(lines) != expected:
        raise UserError(
            f"{path}: has {len(lines)} translations, but split={options.split} of {options.corpus} "
            f"has {expected} pairs. Give one per pair, in the corpus's order; split=all scores every pair."
        )
    return lines
