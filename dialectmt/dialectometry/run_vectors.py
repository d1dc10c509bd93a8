"""A run's dialects as vectors: its label vectors, or vectors derived from its lexicon and its behaviour."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dialectmt.corpus.names import STANDARD
from dialectmt.dialectometry.answers import Answers, from_chunks
from dialectmt.dialectometry.derived import derived_distances
from dialectmt.dialectometry.distances import Distances, check_dialect_count, cosine_distances
from dialectmt.dialectometry.projections import principal_coordinates
from dialectmt.errors import UserError
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.settings import LABEL_ORDERS
from dialectmt.pipeline.run_folder import model_folder
from dialectmt.ragged import Floats

if TYPE_CHECKING:
    from dialectmt.pipeline.model import Model

_PROBES = 400  # three times as many measured no better
_LEAST_PROBES, _MOST_SCORINGS = 100, 30_000
_SURE = 1 - 1e-5


@dataclass(frozen=True)
class RunVectors:
    names: list[str]  # the dialects, then the standard
    vectors: Floats
    distances: Distances  # among the dialects


def load_model(run: str | Path) -> "Model":
    folder = model_folder(run)  # a wrong folder is reported before anything slow
    from dialectmt.pipeline import model_files

    return model_files.load_model(folder, "cpu")


def dialects_of(model: "Model") -> list[str]:
    return sorted(set(model.engine.vocabulary.labels) - {STANDARD})


def label_vectors(model: "Model") -> RunVectors:
    if not _sees_dialect(model, into_dialect=False) and not _sees_dialect(model, into_dialect=True):
        raise UserError(
            f"With label_order={model.engine.settings.label_order} and direction={model.direction} the model never "
            "sees a dialect's label, so its label vectors are untrained. Use vectors=derived."
        )
    dialects, table = dialects_of(model), model.engine.label_vectors()
    names = [*dialects, STANDARD]
    vectors = np.array([table[name] for name in names], dtype=float)
    method = "Cosine distance between the model's label vectors."
    if len(dialects) == 1:
        return RunVectors(names, vectors, Distances(dialects, np.zeros((1, 1)), method))
    return RunVectors(names, vectors, cosine_distances(dialects, vectors[:-1], method))


def derived_vectors(model: "Model", answers: Answers, costs: str = "plain") -> RunVectors:
    """Points whose squared distances are the derived distances, as nearly as any can be."""
    distances = derived_distances(answers.with_standard(), _behaviour(model, answers.names), costs)
    vectors = principal_coordinates(distances.matrix)[:, :-1]
    return RunVectors(distances.names, vectors, distances.among(np.array(distances.names) != STANDARD))


def lexicon_answers(model: "Model") -> Answers:
    check_dialect_count(len(dialects_of(model)), "The run")
    # A model of both directions has every pair twice.
    rows = _lexicon(model, into_dialect=model.direction == "to_dialect")
    return from_chunks(rows, "The run", dialects_of(model))


def _lexicon(model: "Model", into_dialect: bool) -> Iterator[tuple[tuple[str, str, str], int]]:
    """Counted (dialect, standard chunk, dialect chunk) triples of one direction."""
    for source, target, chunk, translation, count in model.part("pairs"):
        if (source == STANDARD) != into_dialect or source == target:
            continue
        dialect, standard, text = (target, chunk, translation) if into_dialect else (source, translation, chunk)
        pairs = [(standard, text)]
        if model.engine.settings.unit == "sentence" and len(standard.split()) == len(text.split()):
            pairs = list(zip(standard.split(), text.split(), strict=True))
        yield from (((dialect, *pair), count) for pair in pairs)


def _sees_dialect(model: "Model", into_dialect: bool) -> bool:
    before, after = LABEL_ORDERS.get(model.engine.settings.label_order, LABEL_ORDERS["d"])
    trained = model.direction in ("both", "to_dialect" if into_dialect else "to_standard")
    return trained and int(into_dialect) in (*before, *after)


def _behaviour(model: "Model", dialects: list[str]) -> Floats | None:
    """The log-odds that the network gives each of the most widespread dialect forms, under each dialect's label."""
    into_dialect = _sees_dialect(model, into_dialect=True)
    if not into_dialect and not _sees_dialect(model, into_dialect=False):
        return None
    users = Counter((standard, text) for (_, standard, text), _ in _lexicon(model, into_dialect))
    count = int(np.clip(_MOST_SCORINGS // len(dialects), _LEAST_PROBES, _PROBES))
    probes = [(standard, text) for (standard, text), _ in users.most_common() if "" != standard != text != ""][:count]
    if not probes:
        return None
    sentences = [
        Sentence(STANDARD, dialect, [standard], " ", [text])
        if into_dialect
        else Sentence(dialect, STANDARD, [text], " ", [standard])
        for dialect in dialects
        for standard, text in probes
    ]
    scores = np.asarray(model.engine.score(sentences), dtype=float).reshape(len(dialects), -1)
    odds = scores - np.log1p(-np.exp(scores).clip(max=_SURE))
    odds -= odds.mean(axis=1, keepdims=True)  # how sure the network is of a dialect overall mostly tells its size
    # The network never translates the standard into itself, so that takes the neutral place.
    return np.vstack([odds, odds.mean(axis=0)])
