"""Table 2: the paper's systems, then lookup and the default model."""

from dialectmt.experiments import lineup
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.scoring import DIRECTION_NAMES, caption, score_cells, score_columns, score_systems
from dialectmt.experiments.study import Study
from dialectmt.reports.score_figures import dots_figure
from dialectmt.reports.tables import Result, ResultTable


def run(options: ExperimentOptions) -> Result:
    study = Study(options)
    scored = dict(zip(lineup.SYSTEMS, score_systems(study, lineup.SYSTEMS), strict=True))
    bases = {"to_standard": scored[lineup.LABELLED], "to_dialect": scored[lineup.TO_DIALECT]}
    rows = [
        [system.name, DIRECTION_NAMES[system.direction], *score_cells(study, one, bases[system.direction])]
        for system, one in scored.items()
    ]
    about = caption(study, "The systems, and their difference from Multi NMT with labels.")
    points = {
        name: [one.bleu if system.direction == direction else None for system, one in scored.items()]
        for direction, name in DIRECTION_NAMES.items()
    }
    names = [f"{system.name} ({DIRECTION_NAMES[system.direction]})" for system in scored]
    details = [
        [dialect, len(pairs), *(one.dialects[dialect].value for one in scored.values())]
        for dialect, pairs in study.test.items()
    ]
    return Result(
        ResultTable(["system", "direction", *score_columns(study)], rows, about, 2),
        dots_figure([system.name for system in scored], points, "BLEU", scored[lineup.COPY].bleu.value, written=True),
        ResultTable(["dialect", "sentences", *names], details, "Character BLEU of each dialect.", 2),
    )
