"""The four things that distances can come from: a run, a parallel corpus, a word list or a matrix."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from dialectmt.corpus.options import ReadOptions
from dialectmt.dialectometry.answers import Answers, from_chunks
from dialectmt.dialectometry.distances import Distances, Floats
from dialectmt.dialectometry.edit_distances import edit_distances
from dialectmt.dialectometry.matrices import read_matrix
from dialectmt.dialectometry.word_lists import detect_layout, read_word_list
from dialectmt.dialectometry.options import AtlasOptions


@dataclass(frozen=True)
class Measurement:
    distances: Distances
    features: Floats  # [dialect, feature], for PCA
    described_by: str  # what those features are
    answers: Answers | None = None  # for the same dialects in the same order


def measure(options: AtlasOptions, reading: ReadOptions | None = None) -> Measurement:
    options.check()
    reading = reading or ReadOptions()
    if options.corpus:
        return _measure_corpus(options.corpus, reading, options.layout, options.costs)
    distances = read_matrix(str(options.distances), reading.encoding)
    return Measurement(distances, distances.matrix, "each dialect's distances to all the others")


def _measure_corpus(corpus: str, options: ReadOptions, layout: str, costs: str) -> Measurement:
    layout = detect_layout(corpus, options) if layout == "auto" else layout
    answers = _read_chunks(corpus, options) if layout == "parallel" else read_word_list(corpus, layout, options)
    distances = edit_distances(answers, costs)
    answers = answers.of_dialects(distances.names)
    return Measurement(distances, _form_shares(answers), "how often each dialect uses each form", answers)


def _read_chunks(corpus: str, options: ReadOptions) -> Answers:
    chunks = Counter()
    from dialectmt.corpus.reading import read_corpus

    for p in read_corpus(corpus, options).pairs:
        chunks.update((p.dialect, s, t) for s, t in zip(p.standard.split(), p.text.split()))
    return from_chunks(chunks.items(), corpus)


def _form_shares(answers: Answers) -> Floats:
    """Centred, so that a missing answer counts as the average one."""
    return np.hstack(
        [
            (item.shares - item.shares.sum(axis=0) / item.answered.sum()) * item.answered[:, None]
            for item in answers.items
        ]
    )
