"""Text in, text out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from dialectmt.corpus.chunking import Chunker
from dialectmt.corpus.names import STANDARD
from dialectmt.errors import UserError, check_choice
from dialectmt.nmt.engine import Engine
from dialectmt.pipeline.lines.enforcement import Enforcement
from dialectmt.pipeline.lines.line import Line
from dialectmt.pipeline.lines.results import Translation, chain
from dialectmt.pipeline.lines.writer import SCRIPTS, Writer
from dialectmt.pipeline.model import Model
from dialectmt.pipeline.model_files import load_model
from dialectmt.pipeline.requests import Request, blocks_of, requests_of
from dialectmt.pipeline.routes import AUTO, route
from dialectmt.pipeline.workers import CAN_FORK, cores, in_order
from dialectmt.ragged import Floats
from dialectmt.text.normalise import normalise
from dialectmt.text.scripts import SPELLINGS


class Translator:
    """`Translator.load("runs/demo").translate(["ほんまに知らんかったわ。"], source="osaka")`"""

    def __init__(
        self,
        model: Model,
        beam: int | None = None,
        batch_size: int | None = None,
        spelling: str = "auto",
        glossary: str | Path | None = None,
        processes: int | None = None,
    ) -> None:
        """`beam=1` is greedy search. `batch_size` counts characters. The entries of `glossary` are enforced."""
        if not isinstance(model, Model):
            raise TypeError(f"Open a run folder with Translator.load({str(model)!r}).")
        check_choice("spelling", spelling, SPELLINGS)
        for key, value in (("beam", beam), ("batch_size", batch_size), ("processes", processes)):
            if value is not None and value < 1:
                raise UserError(f"{key}={value} must be positive.")
        self.model, self.beam, self.batch_size, self.spelling = model, beam, batch_size, spelling
        self.dialects = [label for label in model.engine.vocabulary.labels if label != STANDARD]
        # PyTorch shares out its own work, and does not survive a fork.
        self.processes = (processes or (cores() if CAN_FORK else 1)) if type(model.engine) is Engine else 1
        self._glossary = glossary
        self._chunker = Chunker(model.text.readings)
        self._enforcement = Enforcement(glossary, model, self._chunker) if glossary else None
        self.route = lru_cache(maxsize=4096)(partial(route, self.dialects, model.direction))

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
        return [result.text for result in self.stream(requests_of(lines, source, target, self.route), script)]

    def translate_in_detail(
        self,
        lines: Iterable[str],
        source: str | Sequence[str] = AUTO,
        target: str | Sequence[str] = STANDARD,
        script: str = "ordinary",
        alternatives: int = 3,
    ) -> list[Translation]:
        """Also each chunk's place in its line, its confidence, and up to `alternatives` other translations."""
        return list(self.stream(requests_of(lines, source, target, self.route), script, alternatives))

    def stream(
        self, requests: Iterable[Request | None], script: str, alternatives: int | None = None
    ) -> Iterator[Translation]:
        """Translates in blocks, in flat memory. A None among the requests asks for the answers so far."""
        check_choice("script", script, SCRIPTS)
        if alternatives is not None and alternatives < 0:
            raise UserError(f"alternatives={alternatives} must not be negative.")
        job = partial(self._translate, script=script, alternatives=alternatives)
        for results in in_order(job, blocks_of(requests), self.processes):
            yield from results

    def label_vectors(self) -> dict[str, Floats]:
        """The learned vector of each dialect's label token, and of the standard's."""
        return self.model.engine.label_vectors()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the model for itself."""
        keys = {"beam": self.beam, "batch_size": self.batch_size, "spelling": self.spelling, "glossary": self._glossary}
        return partial(Translator.load, self.model.folder, "cpu", **keys), ()

    def _translate(self, requests: list[Request], script: str, alternatives: int | None) -> list[Translation]:
        if not requests:
            return []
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
        if not requests:
            return []
        lines = [Line(*request, self.model, self._chunker, self.spelling) for request in requests]
        changing = [line for line in lines if line.sentence.source_label != line.sentence.target_label]
        if self._enforcement:
            for line in changing:
                line.sentence, line.terms = self._enforcement.apply(line.sentence)
        found = self.model.translate([line.sentence for line in changing], self.beam, self.batch_size)
        for line, start in zip(changing, found.candidates.starts.tolist(), strict=True):
            line.answer(found, start)
        targets = {request.target for request in requests}
        writers = {target: Writer(self.model, self._chunker, target, script) for target in targets}
        return [line.finish(writers[line.sentence.target_label], alternatives) for line in lines]
