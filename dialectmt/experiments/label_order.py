"""Table 1: where the dialect labels stand in the encoder's input."""

from dialectmt.experiments.lineup import LABELLED, PAPER_ORDERS
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.scoring import DIRECTION_NAMES, caption, score_cells, score_columns, score_systems
from dialectmt.experiments.study import Study
from dialectmt.nmt.settings import LABEL_ORDERS
from dialectmt.reports.score_figures import dots_figure
from dialectmt.reports.tables import Result, ResultTable

ORDERS = "abcd"
ROLES = ("source", "target")


def run(options: ExperimentOptions) -> Result:
    study = Study(options)
    cases = [(direction, order) for direction in DIRECTION_NAMES for order in ORDERS]
    systems = [LABELLED._replace(name=f"Order {order}", direction=way, label_order=order) for way, order in cases]
    scored = dict(zip(cases, score_systems(study, systems), strict=True))
    rows = [
        [DIRECTION_NAMES[way], order, _spelt_out(order), *score_cells(study, one, scored[way, PAPER_ORDERS[way]])]
        for (way, order), one in scored.items()
    ]
    about = caption(study, "Label orders, and their difference from the paper's choice in each direction (d and c).")
    points = {
        name: [scored[way, order].bleu - scored[way, PAPER_ORDERS[way]].bleu for order in ORDERS]
        for way, name in DIRECTION_NAMES.items()
    }
    names = [f"({order}) {_spelt_out(order)}" for order in ORDERS]
    return Result(
        ResultTable(["direction", "order", "input", *score_columns(study)], rows, about, 2),
        dots_figure(names, points, "BLEU minus that of the paper's order", line=0, written=True),
    )


def _spelt_out(order: str) -> str:
    before, after = ([ROLES[role] for role in roles] for roles in LABEL_ORDERS[order])
    return ", ".join([*before, "text", *after])
