"""Scores a run, or a file of any system's output, on a split of a corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.pairs import Pair
from dialectmt.corpus.prepare import SplitOptions, as_written, split_pairs
from dialectmt.corpus.prepared_files import read_pairs, read_settings
from dialectmt.errors import UserError, check_choice
from dialectmt.evaluation.scores import Scores, score
from dialectmt.files import fold, is_table, local, open_table, read_lines
from dialectmt.pipeline.learning.job import PREPARED
from dialectmt.pipeline.run_folder import model_folder, read_manifest

SPLITS = ("test", "dev", "train", "all")


@dataclass(kw_only=True)
class EvaluateOptions(SplitOptions):
    corpus: str | None = None  # None: the one that the run was trained on
    run: str | None = None
    hypotheses: str | None = None
    against: str | None = None  # another run, or another file of translations
    split: str = "test"
    direction: str | None = None  # None: to_standard, unless the run was trained to_dialect
    device: str = "auto"
    beam: int | None = None


@dataclass
class Exam:
    """The pairs that systems are scored on."""

    pairs: list[Pair]
    direction: str
    readings: Mapping[str, str]
    options: EvaluateOptions

    @classmethod
    def for_runs(cls, runs: Sequence[str], options: EvaluateOptions) -> "Exam":
        """A corpus is split as the runs split it, or their training rows would be scored as test."""
        check_choice("split", options.split, SPLITS)
        manifests = [read_manifest(model_folder(run)) for run in runs]
        one_way = (manifest.get("direction", "").replace("both", "") for manifest in manifests)
        direction = options.direction or next(filter(None, one_way), "to_standard")
        check_choice("direction", direction, ("to_standard", "to_dialect"))
        if not runs:
            if options.corpus is None:
                raise UserError("evaluate needs corpus=..., whose pairs the translations are scored against.")
            readings = read_settings(options.corpus)[0].readings
            return cls(_pairs(options.corpus, options), direction, readings, options)
        first, *others = [
            _pairs(options.corpus or _own_corpus(run), replace(options, **manifest.get("split", {})))
            for run, manifest in zip(runs, manifests, strict=True)
        ]
        for run, pairs in zip(runs[1:], others, strict=True):
            if [_content(pair) for pair in pairs] != [_content(pair) for pair in first]:
                raise UserError(
                    f"{runs[0]} and {run} split {options.corpus or 'their corpora'} differently, so each may be "
                    f"trained on {options.split} rows of the other. Train both with the same split_by and split_seed, "
                    "or give a corpus= with a split column."
                )
        return cls(first, direction, manifests[0].get("text", {}).get("readings", {}), options)

    def translated_by(self, run: str) -> list[str]:
        return translate_pairs(run, self.pairs, self.direction, self.options.device, self.options.beam)

    def score(self, hypotheses: Sequence[str], against: Sequence[str] | None = None) -> Scores:
        sources, references = zip(*(sides(pair, self.direction) for pair in self.pairs), strict=True)
        return score([pair.dialect for pair in self.pairs], sources, hypotheses, references, self.readings, against)


def run_evaluation(options: EvaluateOptions) -> Scores:
    if (options.run is None) == (options.hypotheses is None):
        raise UserError("evaluate needs either run= (a trained run) or hypotheses= (a file of translations).")
    other_run = options.against if options.against and local(options.against).is_dir() else None
    exam = Exam.for_runs([run for run in (options.run, other_run) if run], options)

    def output(run: str | None, file: str | None) -> list[str]:
        return exam.translated_by(run) if run else _read_hypotheses(str(file), options, len(exam.pairs))

    against = output(other_run, options.against) if options.against else None
    return exam.score(output(options.run, options.hypotheses), against)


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


def _own_corpus(run: str) -> str:
    if not (prepared := local(run) / PREPARED).is_dir():
        raise UserError(f"{run}: holds the model without its corpus. Name the pairs to score with corpus=.")
    return str(prepared)


def _content(pair: Pair) -> tuple[str, str, str]:
    return pair.dialect, pair.text, pair.standard


def _pairs(corpus: str, options: EvaluateOptions) -> list[Pair]:
    pairs = read_pairs(corpus, options).pairs
    # Where the corpus names the wanted split, every such row counts, even one that training would borrow for dev.
    if options.split != "all" and not any(pair.split == options.split for pair in pairs):
        pairs = split_pairs(pairs, options)
    chosen = [as_written(pair, keep_accents=True) for pair in pairs if options.split in (pair.split, "all")]
    if not chosen:
        raise UserError(f"{corpus}: has no {options.split} rows. Choose split=dev or split=all.")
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
            f"{path}: has {len(lines)} translations, but split={options.split} of {options.corpus or 'the corpus'} "
            f"has {expected} pairs. Give one per pair, in the corpus's order; split=all scores every pair."
        )
    return lines
