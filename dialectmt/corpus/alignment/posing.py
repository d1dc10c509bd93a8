"""Collects the sentence pairs whose chunks do not match, and has the aligner cut them all together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dialectmt.corpus.alignment import aligner
from dialectmt.corpus.alignment.links import Task
from dialectmt.corpus.alignment.pairs import Units, as_task, merge_empty, stretches, syllable_units, word_units
from dialectmt.corpus.chunking import Chunked
from dialectmt.corpus.styles import Style

MOST_HELPERS = 4000
TOO_LONG = f"too long to align (over {aligner.MOST_CHUNKS} chunks or {aligner.MOST_UNITS} words): split it up"

Sides = tuple[Chunked, Chunked]  # the dialect and the standard


class Problem(NamedTuple):
    """The side that has chunks keeps them, and the other is cut to match."""

    text: Chunked
    standard: Chunked
    cuts_text: bool
    units: Units
    task: Task

    @property
    def is_trivial(self) -> bool:
        return len(self.task.chunks) == len(self.task.units) == 1


def pose(text: Chunked, standard: Chunked, style: Style, teaches: bool) -> Problem | None:
    """None if the pair is too long."""
    cuts_text = style.phonetic and not style.spaced and text.words is None and len(text.kana) == 1
    chunks, units = (standard, syllable_units(text)) if cuts_text else (text, word_units(standard))
    task = as_task(chunks, units, teaches)
    return Problem(text, standard, cuts_text, units, task) if aligner.fits(task) else None


def solve(problems: Sequence[Problem], aligned: Sequence[Sides]) -> Iterator[Sides]:
    """Each problem's sides with equally many chunks. Pairs that came `aligned` teach the corpus's words."""
    some = aligned[:: len(aligned) // MOST_HELPERS + 1]
    helpers = [as_task(text, word_units(standard), True) for text, standard in some]
    answers = aligner.align([*(problem.task for problem in problems), *filter(aligner.fits, helpers)])
    for (text, standard, cuts_text, units, _), ends in zip(problems, answers, strict=False):
        pieces = stretches(units, ends)
        own, other = merge_empty(pieces, standard.kana) if cuts_text else (text.kana, pieces)
        yield text._replace(kana=own), standard._replace(kana=other)
