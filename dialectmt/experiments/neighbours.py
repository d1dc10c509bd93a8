"""Table 4: what a dialect loses when its nearest, or its farthest, sites are left out of training."""

import logging
import random
from itertools import cycle

import numpy as np

from dialectmt.corpus.sites import find_sites
from dialectmt.dialectometry.geography import Places
from dialectmt.errors import UserError
from dialectmt.evaluation.bootstrap import Estimate
from dialectmt.experiments.lineup import LABELLED, System
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.scoring import DIFFERENCE, caption, difference_cells, score_systems
from dialectmt.experiments.study import Study
from dialectmt.reports.score_figures import dots_figure
from dialectmt.reports.tables import Result, ResultTable

log = logging.getLogger(__name__)

KINDS = ("nearest", "farthest")


def run(options: ExperimentOptions) -> Result:
    study = Study(options)
    systems = ablations(study)
    full, *scored = score_systems(study, [LABELLED, *systems])
    changes: dict[str, dict[str, Estimate]] = {kind: {} for kind in KINDS}
    details = []
    for kind, system, one in zip(cycle(KINDS), systems, scored):
        dialect = str(system.only)
        change = changes[kind][dialect] = one.bleu - full.dialects[dialect]
        lost = len(study.part(system.without).split("train"))
        details.append([dialect, kind, ", ".join(system.without), lost, one.bleu.value, *difference_cells(change)])

    nearest, farthest = changes.values()
    series = {f"without the {kind} {options.neighbours}": changes[kind] for kind in KINDS}
    contrast = {"nearest minus farthest": {dialect: nearest[dialect] - farthest[dialect] for dialect in nearest}}
    rows = [
        [name, *difference_cells(Estimate.mean(own.values())), sum(one.value < 0 for one in own.values()), len(own)]
        for name, own in (series | contrast).items()
    ]
    about = caption(study, "Mean change in a dialect's BLEU from the model that was taught all sites.")
    columns = ["dialect", "without", "sites", "sentences lost", "BLEU", *DIFFERENCE]
    order = sorted(nearest, key=lambda dialect: nearest[dialect].value)
    points = {name: [*map(own.get, order), Estimate.mean(own.values())] for name, own in series.items()}
    return Result(
        ResultTable(["training", *DIFFERENCE, "dialects that fall", "of"], rows, about, 2),
        dots_figure([*order, "mean"], points, "change in BLEU", line=0),
        ResultTable(columns, details, caption(study, "Change in each dialect's BLEU."), 2),
    )


def ablations(study: Study) -> list[System]:
    """For each chosen dialect, a system without its nearest sites and then one without its farthest."""
    options, count = study.options, study.options.neighbours
    places = Places.of(study.taught, find_sites(study.taught, options.sites))
    names = [study.taught[index] for index in places.indices]
    candidates = [name for name in names if name in study.test]
    if len(names) <= 2 * count or not candidates:
        raise UserError(
            f"{options.corpus}: {len(names)} of its dialects have coordinates, and neighbours={count} needs "
            f"{2 * count + 1}. Give sites= (a table of dialect, latitude and longitude), or lower neighbours=."
        )
    if unplaced := sorted(set(study.taught) - set(names)):
        log.warning("Without coordinates, so always taught and never scored: %s", ", ".join(unplaced))
    # A larger sample begins with the smaller one, whose runs are then used again.
    chosen = random.Random(options.seed).sample(candidates, len(candidates))[: options.sample_sites]
    systems = []
    for dialect in chosen:
        by_distance = np.argsort(places.kilometres[names.index(dialect)], kind="stable")
        others = [names[index] for index in by_distance if names[index] != dialect]
        for kind, without in zip(KINDS, (others[:count], others[-count:]), strict=True):
            systems.append(LABELLED._replace(name=f"{dialect} without the {kind}", without=without, only=dialect))
    return systems
