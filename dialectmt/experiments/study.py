"""The corpus of a translation experiment: cut to size, aligned once, and the same for every system."""

import hashlib
import json
import logging
import random
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from functools import cached_property

from dialectmt.corpus.overview import summary
from dialectmt.corpus.pairs import Pair
from dialectmt.corpus.prepare import Prepared, as_written, prepare_corpus, split_pairs
from dialectmt.corpus.prepared_files import read_pairs, read_settings
from dialectmt.errors import UserError
from dialectmt.evaluation.measures import Comparable
from dialectmt.experiments.options import ExperimentOptions

log = logging.getLogger(__name__)


class Study:
    def __init__(self, options: ExperimentOptions) -> None:
        options.check_translation_keys()
        self.options = options
        corpus = read_pairs(options.corpus, options)
        self._pairs = _sample(split_pairs(corpus.pairs, options), options.sentences, options.seed)
        log.info("Preparing %s", options.corpus)
        stored = read_settings(options.corpus)
        self.prepared = prepare_corpus(replace(corpus, pairs=self._pairs), options, *stored, split=False)
        log.info("%s", summary(self.prepared))
        self.taught = sorted({aligned.pair.dialect for aligned in self.prepared.split("train")})

    @cached_property
    def test(self) -> dict[str, list[Pair]]:
        """The rows to be scored, by dialect. Like `evaluate`, this keeps those that could not be aligned."""
        rows: dict[str, list[Pair]] = {}
        for pair in self._pairs:
            if pair.split == self.options.split:
                rows.setdefault(pair.dialect, []).append(as_written(pair, keep_accents=True))
        if untaught := sorted(rows.keys() - self.taught):
            log.warning("Not scored, for want of training pairs: %s", ", ".join(untaught))
        if not rows.keys() & self.taught:
            raise UserError(
                f"{self.options.corpus}: no dialect has both train and {self.options.split} rows. "
                "Check its split column, or give more sentences."
            )
        return {dialect: rows[dialect] for dialect in self.taught if dialect in rows}

    @cached_property
    def comparable(self) -> Comparable:
        return Comparable([pair.standard for pair in self._pairs], self.prepared.settings.readings)

    def part(self, dialects: Collection[str]) -> Prepared:
        pairs = [aligned for aligned in self.prepared.pairs if aligned.pair.dialect in dialects]
        return replace(self.prepared, pairs=pairs, left_out=[])

    @cached_property
    def digest(self) -> str:
        """Changes with anything that a system could learn from or be asked."""
        written = [(pair.dialect, pair.text, pair.standard, pair.split) for pair in self._pairs]
        aligned = [(one.text.kana, one.standard.kana) for one in self.prepared.pairs]
        return hashlib.sha256(json.dumps([written, aligned, asdict(self.prepared.settings)]).encode()).hexdigest()

    def describe(self) -> str:
        scored = sum(map(len, self.test.values()))
        return (
            f"{len(self.prepared.split('train')):,} training and {scored:,} {self.options.split} sentences "
            f"of {len(self.test)} dialects"
        )


def _sample(pairs: Sequence[Pair], size: int | None, seed: int) -> list[Pair]:
    """Each split keeps its share, and each of its dialects too, as nearly as whole sentences allow."""
    if size is None or size >= len(pairs):
        return list(pairs)
    order = random.Random(seed).sample(range(len(pairs)), len(pairs))
    order.sort(key=lambda row: (pairs[row].split, pairs[row].dialect))
    return [pairs[row] for row in sorted(order[(2 * step + 1) * len(pairs) // (2 * size)] for step in range(size))]
