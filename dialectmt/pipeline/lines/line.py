"""One line on its way through the translator."""

import math
from collections.abc import Sequence
from dataclasses import replace

from dialectmt.corpus.alignment.pairs import EMPTY
from dialectmt.corpus.chunking import Chunker
from dialectmt.nmt.lookup.found import Found
from dialectmt.nmt.sentences import Hypothesis, Sentence
from dialectmt.pipeline.lines.enforcement import Term
from dialectmt.pipeline.lines.layout import Layout, fill
from dialectmt.pipeline.lines.results import Alternative, ChunkTranslation, Translation, find_spans
from dialectmt.pipeline.lines.writer import Writer
from dialectmt.pipeline.model import Model
from dialectmt.text.kana import to_hiragana
from dialectmt.text.normalise import normalise


class Line:
    def __init__(self, typed: str, source: str, target: str, model: Model, chunker: Chunker, spelling: str) -> None:
        self.typed, self.text = typed, normalise(typed, model.text.keep_accents)
        style = model.text.styles[source]
        if spelling != "auto":
            style = replace(style, phonetic=spelling == "phonetic")
        boundaries = model.boundaries(source) if style.phonetic and " " not in self.text else None
        self.chunked = chunker(self.text, style, boundaries.split if boundaries else None)
        self.layout = Layout(self.chunked.for_network(), model.alphabets[source], model.engine.settings.unit)
        self.sentence = Sentence(source, target, self.layout.words, self.layout.separators, written=self.text)
        self.terms: dict[int, Term] = {}  # the words that a glossary decides
        self._found: Found | None = None
        self._start, self._words = 0, self.chunked.words
        self._pieces = (
            ["".join(word.surface for word in words) for words in self._words] if self._words else self.chunked.kana
        )
        if len(self.layout.parts) != len(self._pieces):  # the whole sentence is one chunk
            self._pieces = [self.text]
            self._words = self._words and [[word for words in self._words for word in words]]

    def answer(self, found: Found, start: int) -> None:
        """Its words are the chunks of `found` from `start` on. A line without an answer stays as it is."""
        self._found, self._start = found, start

    def finish(self, writer: Writer, alternatives: int | None) -> Translation:
        """Without `alternatives`, no details are worked out."""
        source, count = self.sentence.source_label, len(self.layout.words)
        if not count:  # blank, or nothing that the model can read
            text = self.typed.strip()
            spans = find_spans(self.typed, [text] if text else [])
            return Translation(text, source, [ChunkTranslation(*span, text, text, 1.0) for span in spans])
        words = list(map(_spaced, self._found.best[self._start : self._start + count])) if self._found else []
        if self.terms or alternatives is not None or not any(words):
            found = self._hypotheses(writer)
            words = [_spaced(hypotheses[0].text) for hypotheses in found]
        chunks = writer.chunks(self.layout.fill(words), self._words)
        gaps = writer.gaps(chunks, self.text, self._words)
        translation = Translation("".join(map(str.__add__, chunks, gaps)), source)
        if alternatives is not None:
            remaining = iter(found)
            for index, (start, end) in enumerate(find_spans(self.typed, self._pieces)):
                own = [next(remaining) for _ in self.layout.parts[index][1::2]]
                confidence = _confidence([hypotheses[0] for hypotheses in own])
                others = self._alternatives(index, own, chunks[index], writer)[:alternatives] if alternatives else []
                result = ChunkTranslation(start, end, self.typed[start:end], chunks[index], confidence, others)
                translation.chunks.append(result)
        return translation

    def _hypotheses(self, writer: Writer) -> Sequence[Sequence[Hypothesis]]:
        """Each word's translations, best first."""
        unchanged = [to_hiragana(word) if self._words else word for word in self.layout.words]
        found: list[Sequence[Hypothesis]] = [
            self._found.hypotheses(self._start + at) if self._found else [Hypothesis(word, 0.0)]
            for at, word in enumerate(unchanged)
        ]
        for at, term in self.terms.items():
            found[at] = writer.as_listed(found[at], term)
        if any(_spaced(hypotheses[0].text) for hypotheses in found):
            return found
        # A line with words never comes back empty.
        pairs = zip(found, unchanged, strict=True)
        return [[one for one in some if _spaced(one.text)] or [Hypothesis(word, -math.inf)] for some, word in pairs]

    def _alternatives(
        self, index: int, found: Sequence[Sequence[Hypothesis]], chosen: str, writer: Writer
    ) -> list[Alternative]:
        """Other translations of a chunk, which differ in its most doubtful word."""
        best = [hypotheses[0] for hypotheses in found]
        if not best:
            return []
        doubtful = min(range(len(best)), key=lambda place: best[place].log_probability)
        results: dict[str, float] = {}
        for other in found[doubtful][1:]:
            words = [*best[:doubtful], other, *best[doubtful + 1 :]]
            output = fill(self.layout.parts[index], [_spaced(word.text) for word in words])
            results.setdefault(writer.chunks([output], self._words and [self._words[index]])[0], _confidence(words))
        ranked = sorted(results.items(), key=lambda result: -result[1])
        return [Alternative(text, confidence) for text, confidence in ranked if text != chosen]


def _spaced(word: str) -> str:
    return " ".join(word.replace(EMPTY, " ").split()) if EMPTY in word or " " in word else word


def _confidence(words: Sequence[Hypothesis]) -> float:
    return round(math.exp(sum(word.log_probability for word in words)), 3)
