"""Table 3: sentences on which the systems differ. They are drawn by lot, not picked to favour any."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from dialectmt.experiments import lineup
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.runs import Output, Runs
from dialectmt.experiments.study import Study
from dialectmt.reports.example_figures import examples_figure
from dialectmt.reports.tables import Result, ResultTable
from dialectmt.text.romaji import to_romaji

SYSTEMS = [system for system in lineup.SYSTEMS if system not in (lineup.COPY, lineup.TO_DIALECT)]
# The weakest systems differ from the rest on nearly every sentence, so they do not count.
CONTENDERS = (lineup.UNLABELLED, lineup.LABELLED, lineup.MULTI_SMT, lineup.DEFAULT)
READABLE = range(12, 46)  # characters in the reference
MOST_DRAWN = 12


def run(options: ExperimentOptions) -> Result:
    study = Study(replace(options, seeds=options.seeds[:1]))
    outputs = dict(zip(SYSTEMS, (seeds[0] for seeds in Runs(study).outputs(SYSTEMS)), strict=True))
    comparable, rows, blocks = study.comparable, [], {}
    for number, (dialect, row) in enumerate(_draw(study, [outputs[system] for system in CONTENDERS]), 1):
        pair = study.test[dialect][row]
        texts = {"Source": pair.text, "Reference": pair.standard}
        texts |= {system.name: output[dialect][row] for system, output in outputs.items()}
        shown = {name: comparable.spaced(text) for name, text in texts.items()}
        for name, text in texts.items():
            edits = Levenshtein.distance(*comparable([text, pair.standard]))
            romanised = [to_romaji(shown[name])] if comparable.japanese else []
            rows.append([number, dialect, name, shown[name], *romanised, edits])
        if number <= MOST_DRAWN:
            blocks[f"{number}. {dialect}"] = shown
    columns = ["example", "dialect", "system", "text", *["romanised"] * comparable.japanese, "edits"]
    caption = (
        "Sentences drawn by lot, and first from those on which the multi-dialect systems differ. Edits are the "
        f"characters that differ from the reference. {lineup.describe_model(study)}."
    )
    return Result(ResultTable(columns, rows, caption), examples_figure(blocks, "Reference"))


def _draw(study: Study, outputs: Sequence[Output]) -> list[tuple[str, int]]:
    """Dialect and row. Sentences short enough to take in come first, and the dialects take turns."""
    places = [(dialect, row) for dialect, pairs in study.test.items() for row in range(len(pairs))]
    random.Random(study.options.seed).shuffle(places)
    turns: Counter[object] = Counter()
    ranks = {}
    for dialect, row in places:
        reference, *answers = study.comparable([study.test[dialect][row].standard, *(o[dialect][row] for o in outputs)])
        kind = len(set(answers)) == 1, len(reference) not in READABLE
        turns[kind, dialect] += 1
        ranks[dialect, row] = kind, turns[kind, dialect]
    return sorted(places, key=ranks.__getitem__)[: study.options.examples]
