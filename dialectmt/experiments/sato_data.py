"""Labelled sentences as Sato and Heffernan prepare them, and their way to choose settings: the best by the labels."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dialectmt.clustering.alphabet import paper_letters, romanise
from dialectmt.clustering.paper.method import MOST_SENTENCES, Trial, sweep
from dialectmt.clustering.scoring import Confusion
from dialectmt.corpus.columns import find_column, known_headers
from dialectmt.corpus.inputs import open_input
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.reading import read_corpus
from dialectmt.errors import UserError
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.files import is_table, local, open_table

log = logging.getLogger(__name__)


@dataclass
class Sentences:
    sequences: list[str]
    labels: list[str]
    note: str

    @property
    def names(self) -> list[str]:
        return sorted(set(self.labels))


def read_labelled(corpus: str, options: ExperimentOptions) -> list[tuple[str, str]]:
    """Texts with their labels. The standard side of a parallel corpus is one more group."""
    if is_table(corpus) and local(corpus).is_file() and not (options.dialect_columns or options.standard_file):
        columns = open_table(corpus, options.encoding, headers=known_headers(options)).columns
        if find_column(columns, "standard", options) is None:
            return [(record.text, record.dialect) for record in open_input(corpus, options).records if record.dialect]
    pairs = read_corpus(corpus, options).pairs
    standard = dict.fromkeys(pair.standard for pair in pairs)
    return [(pair.text, pair.dialect) for pair in pairs] + [(text, STANDARD) for text in standard]


def prepare(labelled: list[tuple[str, str]], options: ExperimentOptions) -> Sentences:
    """Shuffled sequences that reach the threshold, with a note on how they came to."""
    options.check_paper_keys()
    if options.seed < 0:
        raise UserError(f"seed={options.seed} is negative. Give a whole number from 0.")
    waiting: dict[str, str] = defaultdict(str)
    sequences, labels, joined = [], [], 0
    for index in np.random.default_rng(options.seed).permutation(len(labelled)):
        text, label = labelled[index]
        sequence = paper_letters(romanise(text), options.keep_diacritics)
        if options.pool and len(sequence) < options.min_letters:
            waiting[label] += sequence
            if len(waiting[label]) < options.min_letters:
                continue
            sequence, joined = waiting.pop(label), joined + 1
        if len(sequence) >= max(options.min_letters, 1):
            sequences.append(sequence)
            labels.append(label)
        if len(sequences) == MOST_SENTENCES:
            break
    if len(set(labels)) < 2:
        raise UserError(
            f"{options.corpus}: fewer than two dialects have text of {options.min_letters} letters. "
            "Give a corpus with a dialect column and more text, or lower min_letters."
        )
    if lost := sorted({label for _, label in labelled} - set(labels)):
        log.warning("Too little text, so left out: %s", ", ".join(lost))
    note = f"{len(sequences):,} texts of {options.min_letters} letters or more"
    note += f", {joined:,} of them joined from shorter sentences of one group" if joined else ""
    return Sentences(sequences, labels, note + ("; diacritics kept" if options.keep_diacritics else ""))


def load(options: ExperimentOptions) -> Sentences:
    return prepare(read_labelled(options.corpus, options), options)


def scored_trials(data: Sentences, options: ExperimentOptions, **changes: Any) -> Iterator[tuple[Trial, Confusion]]:
    for trial in sweep(data.sequences, [len(data.names)], replace(options, **changes), options.seed):
        yield trial, Confusion.of(data.labels, (trial.clusters + 1).tolist())


def best_trial(data: Sentences, options: ExperimentOptions, **changes: Any) -> tuple[Trial, Confusion]:
    return max(scored_trials(data, options, **changes), key=lambda result: result[1].accuracy)
