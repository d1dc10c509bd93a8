"""Exporting a run's dialect vectors, and judging them by their neighbours and by geography."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from dialectmt.corpus.sites import find_sites
from dialectmt.dialectometry.geography import Agreement, agreement, regions_of
from dialectmt.dialectometry.options import CHOICES
from dialectmt.dialectometry.run_vectors import derived_vectors, label_vectors, lexicon_answers, load_model
from dialectmt.dialectometry.vector_files import vector_format, write_vectors
from dialectmt.errors import UserError, check_choice
from dialectmt.ragged import Floats


@dataclass(frozen=True)
class Embeddings:
    names: list[str]  # the dialects, then the standard
    vectors: Floats  # a row for each
    method: str
    neighbours: dict[str, dict[str, float]]  # each dialect's nearest others, nearest first, with their distances
    agreement: Agreement

    def describe(self) -> list[str]:
        if not self.neighbours:
            return ["The run has one dialect, so there are no neighbours to list."]
        listed = (
            f"  {name}: " + ", ".join(f"{other} ({distance:.3g})" for other, distance in nearest.items())
            for name, nearest in self.neighbours.items()
        )
        return [f"Nearest neighbours. {self.method}", *listed, *self.agreement.describe()]

    def to_json(self) -> dict[str, Any]:
        return {"method": self.method, **asdict(self.agreement), "neighbours": self.neighbours}


def export_embeddings(
    run: str | Path, output: str | Path | None, vectors: str, sites: str | None, neighbours: int
) -> Embeddings:
    check_choice("vectors", vectors, CHOICES["vectors"])
    if output is not None:
        vector_format(output)
    if neighbours < 1:
        raise UserError(f"neighbours={neighbours} is too few. Choose 1 or more.")
    model = load_model(run)
    found = label_vectors(model) if vectors == "labels" else derived_vectors(model, lexicon_answers(model))
    distances = found.distances
    places = find_sites(distances.names, sites)
    if output is not None:
        write_vectors(output, found.names, found.vectors, regions_of(found.names, places))
    nearest = {
        name: {distances.names[other]: float(row[other]) for other in others}
        for name, row, others in zip(distances.names, distances.matrix, distances.nearest(neighbours), strict=True)
        if len(others)
    }
    return Embeddings(found.names, found.vectors, distances.method, nearest, agreement(distances, places))
