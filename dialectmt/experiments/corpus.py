"""Section 3 and Figure 2: the size and shape of a corpus, and whether fixed-order translation suits it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from dialectmt.corpus.prepare import AlignedPair
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.study import Study
from dialectmt.experiments.word_order import is_reordered, letters
from dialectmt.pipeline.examples import in_bunsetsu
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

    @classmethod
    def of(cls, aligned: AlignedPair) -> "Facts":
        text, standard = aligned.text.kana, in_bunsetsu(aligned.standard).kana
        lengths = len(letters("".join(text))), len(letters("".join(standard)))
        return cls(aligned.pair.split, *lengths, len(text), is_reordered(text, standard))


def run(options: ExperimentOptions) -> Result:
    study = Study(options)
    facts = {name: list(map(Facts.of, study.part([name]).pairs)) for name in study.prepared.dialects}
    facts = dict(sorted(facts.items(), key=lambda item: -len(item[1])))
    rows = [[name, *_summary(own)] for name, own in facts.items()]
    rows.append(["all", *_summary([one for own in facts.values() for one in own])])
    caption = (
        "Lengths are mean letters or kana per sentence, and chunks are per sentence too. Order is checked where at "
        "least two chunks resemble chunks of the translation; a sentence is reordered if those do not all fit in the "
        f"same order. The fewer, the better fixed-order translation suits. {len(study.prepared.left_out)} rows were "
        "left out."
    )
    parts = {split: [sum(one.split == split for one in own) for own in facts.values()] for split in SPLITS}
    return Result(ResultTable(COLUMNS, rows, caption, 2), stacked_figure(list(facts), parts, "sentences"))


def _summary(facts: Sequence[Facts]) -> list[object]:
    splits, *sizes, orders = zip(*facts, strict=True)
    checked, counts = [order for order in orders if order is not None], Counter(splits)
    reordered = 100 * fmean(checked) if checked else None
    return [len(facts), *(counts[split] for split in SPLITS), *map(fmean, sizes), len(checked), reordered]
