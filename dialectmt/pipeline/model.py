"""Everything that translation needs."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from dialectmt.clustering.identifier import Identifier
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.prepare import TextSettings
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.lookup.found import Found
from dialectmt.nmt.sentences import Sentence
from dialectmt.pipeline.lines.alphabet import Alphabet
from dialectmt.ragged import Floats, Ints, inside
from dialectmt.rescoring.choices import Knowledge
from dialectmt.rescoring.rescorer import Rescorer
from dialectmt.rescoring.second_opinion import SecondOpinion
from dialectmt.rescoring.usage import Usage
from dialectmt.text.boundaries import BoundaryModel
from dialectmt.text.dictionary import reading_cost
from dialectmt.text.speller import Speller

DIALECTS = "dialects"
MOST_DIALECT_WORDS = 0.1  # their share in a sentence that might be standard
Built = TypeVar("Built")


def side_of(label: str) -> str:
    """All dialects share one speller and one account of word usage."""
    return STANDARD if label == STANDARD else DIALECTS


@dataclass
class Model:
    engine: Engine
    direction: str
    text: TextSettings
    alphabets: dict[str, Alphabet]  # of each dialect and of the standard
    split: dict[str, Any]  # how the corpus was split, so that evaluation finds the same test rows
    identifier: Identifier
    parts: dict[str, Any]  # each a function that reads it, until first needed, since most translations need few of them
    rescoring: dict[str, dict[str, Any]] = field(default_factory=dict)  # each side's tuned weights
    folder: Path = Path()  # that it was loaded from
    _built: dict[tuple[str, str], Any] = field(default_factory=dict)

    def translate(self, sentences: Sequence[Sentence], beam: int | None = None, batch_size: int | None = None) -> Found:
        """Greedy search leaves nothing to rescore."""
        if (beam or self.engine.settings.beam) == 1 or not self.engine.settings.rescore:
            return self.engine.translate(sentences, beam, batch_size)
        found, standardness = self._search(sentences, beam, batch_size)
        for _, rescorer, chunks in self._by_side(found):
            rescorer.rescore(found, chunks, standardness)
        return found

    def tune(self, dev: Sequence[Sentence]) -> None:
        """Fits the rescoring. A machine without the tagger can train all the same, and does without the dictionary."""
        if self.engine.settings.rescore:
            dictionary = self.text.styles[STANDARD].japanese and find_spec("fugashi") is not None
            self.rescoring = {STANDARD: {"dictionary": dictionary}}
            found, standardness = self._search(dev)
            for side, rescorer, chunks in self._by_side(found):
                rescorer.fit(found, chunks, standardness)
                tuned = {"weights": rescorer.weights, "length_bonus": rescorer.length_bonus}
                self.rescoring.setdefault(side, {}).update(tuned)

    def speller(self, label: str) -> Speller:
        return self._build("spelling", side_of(label), Speller.from_json) or _dictionary_speller()

    def boundaries(self, label: str) -> BoundaryModel | None:
        return self._build("boundaries", label, BoundaryModel.from_json)

    def part(self, name: str) -> Any:
        if callable(self.parts[name]):
            self.parts[name] = self.parts[name]()
        return self.parts[name]

    def _search(
        self, sentences: Sequence[Sentence], beam: int | None = None, batch_size: int | None = None
    ) -> tuple[Found, Floats]:
        found = self.engine.look_up(sentences)
        standardness = self._standardness(found)
        # The shortcut knows only dialect, so it may not change a sentence that could be standard.
        found.doubtful |= found.changes & (standardness > 0)[found.candidates.sentence_of]
        self.engine.search(found, beam, batch_size)
        return found, standardness

    def _by_side(self, found: Found) -> Iterator[tuple[str, Rescorer, Ints]]:
        styles = self.text.styles.items()
        ordinary = {label for label, style in styles if style.is_ordinary}
        for side in (STANDARD, DIALECTS):
            chunks = np.flatnonzero(found.doubtful & (found.candidates.into_standard == (side == STANDARD)))
            if len(chunks):
                tuned = dict(self.rescoring.get(side, {}))
                dictionary = reading_cost if tuned.pop("dictionary", False) else None
                opinion = self._second_opinion if side == STANDARD else None
                yield side, Rescorer(Knowledge(self._usage(side), ordinary, dictionary, opinion), **tuned), chunks

    def _usage(self, side: str) -> Usage:
        if ("usage", side) not in self._built:
            self._built["usage", side] = Usage(inside(side, self.part("usage")))
        return self._built["usage", side]

    @cached_property
    def _second_opinion(self) -> SecondOpinion | None:
        return SecondOpinion(lambda: self.part("phrases")) if "phrases" in self.parts else None

    def _standardness(self, found: Found) -> Floats:
        """How sure it is that each sentence is standard already, or 0. Plain dialect words spare it the question."""
        candidates = found.candidates

        def share(flags: Ints) -> Floats:
            return np.bincount(candidates.sentence_of, flags, len(candidates.sizes)) / candidates.sizes.clip(min=1)

        at_stake = share(candidates.into_standard & (found.changes | found.doubtful)) > 0
        asked = np.flatnonzero(at_stake & (share(candidates.is_dialectal) <= MOST_DIALECT_WORDS))
        guesses = self.identifier.identify([candidates.sentences[number].written for number in asked.tolist()])
        standardness = np.zeros(len(at_stake))
        standardness[asked] = [-math.log1p(-min(sure, 0.99)) * (label == STANDARD) for label, sure in guesses]
        return standardness

    def _build(self, part: str, name: str, make: Callable[[Any], Built]) -> Built | None:
        if (part, name) not in self._built:
            self._built[part, name] = make(self.part(part)[name]) if name in self.part(part) else None
        built: Built | None = self._built[part, name]
        return built


@cache
def _dictionary_speller() -> Speller:
    return Speller.learn([])
