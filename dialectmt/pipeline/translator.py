"""Text in, text out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from dialectmt.corpus.chunking import Chunker
from dialectmt.corpus.names import STANDARD, resolve_dialect
from dialectmt.errors import UserError, check_choice
from dialectmt.pipeline.enforcement import Enforcement
from dialectmt.pipeline.job import DIRECTIONS
from dialectmt.pipeline.line import Line
from dialectmt.pipeline.model import Model
from dialectmt.pipeline.model_files import load_model
from dialectmt.pipeline.results import Translation, chain
from dialectmt.pipeline.writer import SCRIPTS, Writer
from dialectmt.ragged import Floats
from dialectmt.text.normalise import normalise
from dialectmt.text.scripts import SPELLINGS

AUTO = "auto"
BLOCK_CHARACTERS = 100_000  # translated together; what memory holds at one time


class Request(NamedTuple):
    text: str
    source: str  # a label of the model, or AUTO
    target: str


class Translator:
    """`Translator.load("runs/demo").translate(["ほんまに知らんかったわ。"], source="osaka")`"""

    def __init__(
        self,
        model: Model,
        beam: int | None = None,
        batch_size: int | None = None,
        spelling: str = "auto",
        glossary: str | Path | None = None,
    ) -> None:
        """`beam=1` is greedy search. `batch_size` counts characters. The entries of `glossary` are enforced."""
        check_choice("spelling", spelling, SPELLINGS)
        for key, value in (("beam", beam), ("batch_size", batch_size)):
            if value is not None and value < 1:
                raise UserError(f"{key}={value} must be positive.")
        self.model, self.beam, self.batch_size, self.spelling = model, beam, batch_size, spelling
        self.dialects = [label for label in model.engine.vocabulary.labels if label != STANDARD]
        self._chunker = Chunker(model.text.readings)
        self._enforcement = Enforcement(glossary, model, self._chunker) if glossary else None
        self.route = lru_cache(maxsize=4096)(self._route)

    @classmethod
    def load(cls, run: str | Path, device: str = "auto", **keys: Any) -> "Translator":
        """`keys` are those of the constructor."""
        return cls(load_model(run, device), **keys)

    def translate(
        self,
        lines: Iterable[str],
        source: str | Sequence[str] = AUTO,
        target: str | Sequence[str] = STANDARD,
        script: str = "ordinary",
    ) -> list[str]:
        """One translation per line. `source` and `target` are a dialect's name, or one name for each line."""
        return [result.text for result in self.stream(self._requests(lines, source, target), script)]

    def translate_in_detail(
        self,
        lines: Iterable[str],
        source: str | Sequence[str] = AUTO,
        target: str | Sequence[str] = STANDARD,
        script: str = "ordinary",
        alternatives: int = 3,
    ) -> list[Translation]:
        """Also each chunk's place in its line, its confidence, and up to `alternatives` other translations."""
        return list(self.stream(self._requests(lines, source, target), script, alternatives))

    def stream(
        self, requests: Iterable[Request | None], script: str, alternatives: int | None = None
    ) -> Iterator[Translation]:
        """Translates in blocks, in flat memory. A None among the requests asks for the answers so far."""
        check_choice("script", script, SCRIPTS)
        if alternatives is not None and alternatives < 0:
            raise UserError(f"alternatives={alternatives} must not be negative.")
        block: list[Request] = []
        size = 0
        for request in requests:
            if request:
                block.append(request)
                size += len(request.text) + 10
            if request is None or size > BLOCK_CHARACTERS:
                yield from self._translate(block, script, alternatives)
                block, size = [], 0
        yield from self._translate(block, script, alternatives)

    def label_vectors(self) -> dict[str, Floats]:
        """The learned vector of each dialect's label token, and of the standard's."""
        return self.model.engine.label_vectors()

    def _route(self, source: str, target: str) -> tuple[str, str]:
        """The model's labels for a user's names, if the model can translate from the one to the other."""
        labels, direction = [*self.dialects, STANDARD], self.model.direction
        target = resolve_dialect(target, labels)
        if source == AUTO and AUTO not in labels:
            if "to_standard" not in DIRECTIONS[direction]:
                source = STANDARD
            elif len(self.dialects) == 1:
                source = self.dialects[0] if target == STANDARD else STANDARD
        else:
            source = resolve_dialect(source, labels)
        needs = {"to_standard": source != STANDARD or target == STANDARD, "to_dialect": target != STANDARD}
        for name, needed in needs.items():
            if needed and name not in DIRECTIONS[direction]:
                remedy = "Name the dialect with target=" if target == source else "Train one with direction=both"
                way = name.replace("_", " ")
                raise UserError(f"This model has direction={direction}, and cannot translate {way}. {remedy}.")
        return source, target

    def _requests(
        self, lines: Iterable[str], source: str | Sequence[str], target: str | Sequence[str]
    ) -> list[Request]:
        if isinstance(lines, str):
            raise TypeError("Give a list of lines, not one string.")
        lines = list(lines)
        sources, targets = (
            [names] * len(lines) if isinstance(names, str) else list(names) for names in (source, target)
        )
        if not len(lines) == len(sources) == len(targets):
            raise UserError(
                f"{len(lines)} lines have {len(sources)} sources and {len(targets)} targets. Give one each."
            )
        return [Request(line, *self.route(*names)) for line, *names in zip(lines, sources, targets, strict=True)]

    def _translate(self, requests: list[Request], script: str, alternatives: int | None) -> list[Translation]:
        unnamed = [index for index, request in enumerate(requests) if request.source not in self.model.alphabets]
        texts = [normalise(requests[index].text, self.model.text.keep_accents) for index in unnamed]
        for index, (label, _) in zip(unnamed, self.model.identifier.identify(texts), strict=True):
            requests[index] = requests[index]._replace(source=label)

        # From one dialect to another, the way leads through the standard.
        indirect = [index for index, (_, source, target) in enumerate(requests) if len({source, target, STANDARD}) == 3]
        first_legs = self._translate_directly(
            [requests[index]._replace(target=STANDARD) for index in indirect], "ordinary", alternatives and 0
        )
        direct = list(requests)
        for index, first in zip(indirect, first_legs, strict=True):
            direct[index] = Request(first.text, STANDARD, requests[index].target)
        results = self._translate_directly(direct, script, alternatives)
        for index, first in zip(indirect, first_legs, strict=True):
            results[index] = chain(requests[index].text, first, results[index])
        return results

    def _translate_directly(
        self, requests: Sequence[Request], script: str, alternatives: int | None
    ) -> list[Translation]:
        lines = [Line(*request, self.model, self._chunker, self.spelling) for request in requests]
        changing = [line for line in lines if line.sentence.source_label != line.sentence.target_label]
        if self._enforcement:
            for line in changing:
                line.sentence, line.terms = self._enforcement.apply(line.sentence)
        answers = self.model.translate([line.sentence for line in changing], self.beam, self.batch_size)
        starts = answers.candidates.starts.tolist()
        found = {
            line: [answers.hypotheses(start + at) for at in range(len(line.sentence.chunks))]
            for line, start in zip(changing, starts)
        }
        targets = {request.target for request in requests}
        writers = {target: Writer(self.model, self._chunker, target, script) for target in targets}
        return [
            line.finish(found.get(line) or line.untranslated(), writers[line.sentence.target_label], alternatives)
            for line in lines
        ]
