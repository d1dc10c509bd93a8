"""Scores a run, or a file of any system's output, on a split of a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.pairs import Pair
from dialectmt.corpus.prepare import SplitOptions, as_written, split_pairs
from dialectmt.corpus.prepared_files import read_pairs, read_settings
from dialectmt.errors import UserError, check_choice
from dialectmt.evaluation.scores import Scores, score
from dialectmt.files import fold, is_table, local, open_table, read_lines
from dialectmt.pipeline.run_folder import model_folder, read_manifest

SPLITS = ("test", "dev", "train", "all")


@dataclass(kw_only=True)
class EvaluateOptions(SplitOptions):
    corpus: str
    run: str | None = None
    hypotheses: str | None = None
    against: str | None = None  # another run, or another file of translations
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
    other_run = options.against if options.against and local(options.against).is_dir() else None
    direction, readings = options.direction, read_settings(options.corpus)[0].readings
    manifests = [read_manifest(model_folder(run)) for run in (options.run, other_run) if run]
    if manifests:
        directions = (manifest.get("direction", "").replace("both", "") for manifest in manifests)
        direction = direction or next(filter(None, directions), None)
        readings = manifests[0].get("text", {}).get("readings", {})
    direction = direction or "to_standard"
    check_choice("direction", direction, ("to_standard", "to_dialect"))

    # A run's own way of splitting, or its training rows would be scored as test.
    pairs, *others = [_pairs(replace(options, **one.get("split", {}))) for one in manifests] or [_pairs(options)]
    if others and others != [pairs]:
        raise UserError(
            f"{options.run} and {other_run} split {options.corpus} differently, so each was trained on {options.split} "
            "rows of the other. Train both with the same split_by and split_seed."
        )
    sources, references = zip(*(sides(pair, direction) for pair in pairs), strict=True)

    def output(run: str | None, file: str | None) -> list[str]:
        if run is None:
            return _read_hypotheses(str(file), options, len(pairs))
        return translate_pairs(run, pairs, direction, options.device, options.beam)

    against = output(other_run, options.against) if options.against else None
    hypotheses = output(options.run, options.hypotheses)
    return score([pair.dialect for pair in pairs], sources, hypotheses, references, readings, against)


def sides(pair: Pair, direction: str) -> tuple[str, str]:
    """Source and reference."""
    return (pair.text, pair.standard) if direction == "to_standard" else (pair.standard, pair.text)


def translate_pairs(
    run: str | Path, pairs: Sequence[Pair], direction: str, device: str, beam: int | None = None
) -> list[str]:
    from dialectmt.pipeline.translator import Translator  # loads torch

    labels: list[list[str] | str] = [[pair.dialect for pair in pairs], STANDARD]
    source, target = labels if direction == "to_standard" else labels[::-1]
    lines = [sides(pair, direction)[0] for pair in pairs]
    return Translator.load(run, device, beam=beam).translate(lines, source, target, "kana")


def _pairs(options: EvaluateOptions) -> list[Pair]:
    pairs = read_pairs(options.corpus, options).pairs
    # Where the corpus names the wanted split, every such row counts, even one that training would borrow for dev.
    if options.split != "all" and not any(pair.split == options.split for pair in pairs):
        pairs = split_pairs(pairs, options)
    chosen = [as_written(pair, keep_accents=True) for pair in pairs if options.split in (pair.split, "all")]
    if not chosen:
        raise UserError(f"{options.corpus}: has no {options.split} rows. Choose split=dev or split=all.")
    return chosen


def _read_hypotheses(path: str, options: EvaluateOptions, expected: int) -> list[str]:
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
