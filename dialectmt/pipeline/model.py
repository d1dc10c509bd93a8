"""Everything that translation needs."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.util import find_spec
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from dialectmt.clustering.identifier import Identifier
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.prepare import TextSettings
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.sentences import Sentence
from dialectmt.pipeline.alphabet import Alphabet
from dialectmt.ragged import Floats
from dialectmt.rescoring.choices import Found, Knowledge
from dialectmt.rescoring.rescorer import Rescorer
from dialectmt.rescoring.second_opinion import SecondOpinion
from dialectmt.rescoring.usage import Usage
from dialectmt.text.boundaries import BoundaryModel
from dialectmt.text.dictionary import reading_cost
from dialectmt.text.speller import Speller

DIALECTS = "dialects"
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
    parts: dict[str, Any]  # bytes until first needed, since most translations need few of them
    rescoring: dict[str, dict[str, Any]] = field(default_factory=dict)  # each side's tuned weights
    _built: dict[tuple[str, str], Any] = field(default_factory=dict)

    def translate(self, sentences: Sequence[Sentence], beam: int | None = None, batch_size: int | None = None) -> Found:
        """The hypotheses for each chunk of each sentence, best first. Greedy search leaves nothing to rescore."""
        found = self._search(sentences, beam, batch_size)
        if (beam or self.engine.settings.beam) > 1:
            for _, rescorer, *own in self._by_side(sentences, found):
                rescorer.rescore(*own)
        return found

    def tune(self, dev: Sequence[Sentence]) -> None:
        """Fits the rescoring. A machine without the tagger can train all the same, and does without the dictionary."""
        if self.part("usage"):
            dictionary = self.text.styles[STANDARD].japanese and find_spec("fugashi") is not None
            self.rescoring = {STANDARD: {"dictionary": dictionary}}
            for side, rescorer, *own in self._by_side(dev, self._search(dev)):
                rescorer.fit(*own)
                tuned = {"weights": rescorer.weights, "length_bonus": rescorer.length_bonus}
                self.rescoring.setdefault(side, {}).update(tuned)

    def speller(self, label: str) -> Speller:
        return self._build("spelling", side_of(label), Speller.from_json) or _dictionary_speller()

    def boundaries(self, label: str) -> BoundaryModel | None:
        return self._build("boundaries", label, BoundaryModel.from_json)

    def part(self, name: str) -> Any:
        if isinstance(self.parts[name], bytes):
            self.parts[name] = json.loads(self.parts[name])
        return self.parts[name]

    def _search(self, sentences: Sequence[Sentence], beam: int | None = None, batch_size: int | None = None) -> Found:
        chunks = iter(self.engine.translate(sentences, beam, batch_size))
        return [list(islice(chunks, len(sentence.chunks))) for sentence in sentences]

    def _by_side(self, sentences: Sequence[Sentence], found: Found) -> Iterator[tuple[str, Rescorer, Any, Any]]:
        styles = self.text.styles.items()
        ordinary = {label for label, style in styles if style.japanese and not style.phonetic}
        for side in (STANDARD, DIALECTS):
            rows = [row for row, sentence in enumerate(sentences) if side_of(sentence.target_label) == side]
            if rows and (usage := self._build("usage", side, lambda stored: Usage(**stored))):
                tuned = dict(self.rescoring.get(side, {}))
                dictionary = reading_cost if tuned.pop("dictionary", False) else None
                opinion = self._second_opinion if side == STANDARD else None
                knowledge = Knowledge(self.engine.lexicon, usage, ordinary, self._standardness, dictionary, opinion)
                rescorer = Rescorer(knowledge, **tuned)
                yield side, rescorer, [sentences[row] for row in rows], [found[row] for row in rows]

    @cached_property
    def _second_opinion(self) -> SecondOpinion | None:
        return (
            SecondOpinion(lambda: self.part("phrases"), self.engine.lexicon.rows) if "phrases" in self.parts else None
        )

    def _standardness(self, sentences: Sequence[Sentence]) -> Floats:
        if sentences[0].target_label != STANDARD:
            return np.zeros(len(sentences))
        guesses = self.identifier.identify([sentence.written for sentence in sentences])
        return np.array([-math.log1p(-min(sure, 0.99)) * (label == STANDARD) for label, sure in guesses])

    def _build(self, part: str, name: str, make: Callable[[Any], Built]) -> Built | None:
        if (part, name) not in self._built:
            self._built[part, name] = make(self.part(part)[name]) if name in self.part(part) else None
        built: Built | None = self._built[part, name]
        return built


@cache
def _dictionary_speller() -> Speller:
    return Speller.learn([])
