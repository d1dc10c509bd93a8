"""Section 3 and Figure 2: the size and shape of a corpus, and whether fixed-order translation suits it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from dialectmt.corpus.prepare import AlignedPair
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.study import Study
from dialectmt.experiments.word_order import find_reordered, letters
from dialectmt.pipeline.learning.examples import in_bunsetsu
from dialectmt.reports.score_figures import stacked_figure
from dialectmt.reports.tables import Result, ResultTable

SPLITS = ("train", "dev", "test")
COLUMNS = ["dialect", "sentences", *SPLITS, "length", "standard length", "chunks", "order checked", "reordered %"]


class Facts(NamedTuple):
    split: str
    length: int
    standard_length: int
    chunks: int
    reordered: bool | None


def run(options: ExperimentOptions) -> Result:
    study = Study(options)
    facts = {name: _facts(study.part([name]).pairs) for name in study.prepared.dialects}
    facts = dict(sorted(facts.items(), key=lambda item: -len(item[1])))
    rows = [[name, *_summary(own)] for name, own in facts.items()]
    rows.append(["all", *_summary([one for own in facts.values() for one in own])])
    caption = (
        "Lengths are mean letters or kana per sentence, and chunks are per sentence too. Order is checked where at "
        "least two chunks have a counterpart in the translation, by likeness or by occurring together. A sentence is "
        "reordered if those do not all fit in one order; the fewer, the better fixed-order translation suits. "
        f"Rows left out: {len(study.prepared.left_out)}."
    )
    parts = {split: [sum(one.split == split for one in own) for own in facts.values()] for split in SPLITS}
    return Result(ResultTable(COLUMNS, rows, caption, 2), stacked_figure(list(facts), parts, "sentences"))


def _facts(pairs: Sequence[AlignedPair]) -> list[Facts]:
    sides = [(aligned.text.kana, in_bunsetsu(aligned.standard).kana) for aligned in pairs]
    return [
        Facts(aligned.pair.split, len(letters("".join(text))), len(letters("".join(standard))), len(text), reordered)
        for aligned, (text, standard), reordered in zip(pairs, sides, find_reordered(sides), strict=True)
    ]


def _summary(facts: Sequence[Facts]) -> list[object]:
    splits, *sizes, orders = zip(*facts, strict=True)
    checked, counts = [order for order in orders if order is not None], Counter(splits)
    reordered = 100 * fmean(checked) if checked else None
    return [len(facts), *(counts[split] for split in SPLITS), *map(fmean, sizes), len(checked), reordered]
