"""The four things that distances can come from: a run, a parallel corpus, a word list or a matrix."""

import logging
from collections import Counter
from dataclasses import dataclass, fields
from itertools import repeat

import numpy as np

from dialectmt.corpus.options import ReadOptions
from dialectmt.dialectometry.answers import Answers, from_chunks
from dialectmt.dialectometry.distances import Distances
from dialectmt.dialectometry.edit_distances import edit_distances
from dialectmt.dialectometry.matrices import read_matrix
from dialectmt.dialectometry.options import AtlasOptions
from dialectmt.dialectometry.run_vectors import derived_vectors, label_vectors, lexicon_answers, load_model
from dialectmt.dialectometry.word_lists import detect_layout, read_word_list
from dialectmt.ragged import Floats

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Measurement:
    distances: Distances
    features: Floats  # [dialect, feature], for PCA
    described_by: str  # what those features are
    answers: Answers | None = None  # for the same dialects in the same order


def measure(options: AtlasOptions, reading: ReadOptions | None = None) -> Measurement:
    options.check()
    reading = reading or ReadOptions()
    if options.run:
        return _measure_run(options.run, options.vectors, options.costs)
    if options.corpus:
        return _measure_corpus(options.corpus, reading, options.layout, options.costs)
    distances = read_matrix(str(options.distances), reading.encoding)
    return Measurement(distances, distances.matrix, "each dialect's distances to all the others")


def _measure_run(run: str, vectors: str, costs: str) -> Measurement:
    model = load_model(run)
    answers = lexicon_answers(model)
    found = label_vectors(model) if vectors == "labels" else derived_vectors(model, answers, costs)
    kind = "label" if vectors == "labels" else "derived"
    return Measurement(found.distances, found.vectors[:-1], f"the {kind} vectors", answers)


def _measure_corpus(corpus: str, options: ReadOptions, layout: str, costs: str) -> Measurement:
    layout = detect_layout(corpus, options) if layout == "auto" else layout
    answers = _read_chunks(corpus, options) if layout == "parallel" else read_word_list(corpus, layout, options)
    distances = edit_distances(answers, costs)
    answers = answers.of_dialects(distances.names)
    return Measurement(distances, _form_shares(answers), "how often each dialect uses each form", answers)


def _read_chunks(corpus: str, options: ReadOptions) -> Answers:
    from dialectmt.corpus.prepare import PrepareOptions
    from dialectmt.corpus.prepared_files import load_prepared

    keys = {key.name: getattr(options, key.name) for key in fields(PrepareOptions) if hasattr(options, key.name)}
    prepared = load_prepared(corpus, PrepareOptions(**keys))
    if prepared.left_out:
        first = prepared.left_out[0]
        log.warning("Left out %d rows, the first at %s: %s", len(prepared.left_out), first.pair.origin, first.reason)
    chunks: Counter[tuple[str, str, str]] = Counter()
    for aligned in prepared.pairs:
        chunks.update(zip(repeat(aligned.pair.dialect), aligned.standard.kana, aligned.text.kana))
    return from_chunks(chunks.items(), corpus)


def _form_shares(answers: Answers) -> Floats:
    """Centred, so that a missing answer counts as the average one."""
    return np.hstack(
        [
            (item.shares - item.shares.sum(axis=0) / item.answered.sum()) * item.answered[:, None]
            for item in answers.items
        ]
    )
