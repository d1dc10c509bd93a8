"""Makes translation follow a glossary: an entry is translated as listed, and only its ending is left to the model."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from dialectmt.corpus.chunking import Chunker
from dialectmt.corpus.glossary import read_glossary
from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.sentences import Sentence
from dialectmt.pipeline.lines.layout import Layout
from dialectmt.pipeline.model import Model
from dialectmt.text.kana import to_hiragana
from dialectmt.text.normalise import normalise

LONGEST_ENDING, LEAST_STEMS = 4, 3


class Term(NamedTuple):
    written: str
    source: str  # the translation as the network would read it


class Enforcement:
    def __init__(self, path: str | Path, model: Model, chunker: Chunker) -> None:
        self._model, self._chunker = model, chunker
        dialects = [label for label in model.alphabets if label != STANDARD]
        self._terms: dict[tuple[str, str, str], Term] = {}
        self._most_words = 1
        # A dialect's own entry outranks one for all; otherwise the first one listed wins.
        for entry in sorted(read_glossary(path, dialects), key=lambda entry: not entry.dialect):
            for dialect in [entry.dialect] if entry.dialect else dialects:
                self._add(dialect, STANDARD, entry.text, entry.standard)
                self._add(STANDARD, dialect, entry.standard, entry.text)
        # An ending is what the training words add to one another: particles, in the main.
        words = {to_hiragana(row[2]) for row in model.part("pairs")}
        cuts = ((word, cut) for word in words for cut in range(max(2, len(word) - LONGEST_ENDING), len(word)))
        endings = Counter(word[cut:] for word, cut in cuts if word[:cut] in words)
        self._endings = {"", *(ending for ending, stems in endings.items() if stems >= LEAST_STEMS)}

    def apply(self, sentence: Sentence) -> tuple[Sentence, dict[int, Term]]:
        """The sentence with each entry replaced by its translation, which the output there must begin with."""
        chunks, starts = list(sentence.chunks), [""] * len(sentence.chunks)
        terms: dict[int, Term] = {}
        place = 0
        while place < len(chunks):
            count, term, ending = self._match(sentence, place)
            if term:
                # The other words of a phrase have nothing left to say.
                terms |= dict.fromkeys(range(place + 1, place + count), Term("", "")) | {place: term}
                chunks[place], starts[place] = term.source + ending, to_hiragana(term.source) + "\n" * (not ending)
            place += count
        return sentence._replace(chunks=chunks, beginnings=starts), terms

    def _add(self, source: str, target: str, text: str, translation: str) -> None:
        words, translated = self._words(text, source), self._words(translation, target)
        self._most_words = max(self._most_words, len(words))
        if words and translated:
            joiner = "" if self._model.text.styles[target].japanese else "_"
            term = Term(normalise(translation, self._model.text.keep_accents), joiner.join(translated))
            self._terms.setdefault((source, target, to_hiragana("".join(words))), term)

    def _words(self, text: str, label: str) -> list[str]:
        chunked = self._chunker(normalise(text, self._model.text.keep_accents), self._model.text.styles[label])
        return Layout(chunked.for_network(), self._model.alphabets[label], "chunk").words

    def _match(self, sentence: Sentence, place: int) -> tuple[int, Term | None, str]:
        """The longest entry that starts at a word: how many words it covers, and the ending that follows it."""
        agglutinates = self._model.text.styles[sentence.source_label].japanese
        for count in range(min(self._most_words + agglutinates, len(sentence.chunks) - place), 0, -1):
            if sentence.separators[place : place + count - 1].strip():
                continue
            words = sentence.chunks[place : place + count]
            text = to_hiragana("".join(words))
            for length in range(min(LONGEST_ENDING * agglutinates, len(words[-1]) - 1, max(len(text) - 2, 0)) + 1):
                stem, ending = text[: len(text) - length], text[len(text) - length :]
                term = self._terms.get((sentence.source_label, sentence.target_label, stem))
                if term and ending in self._endings:
                    return count, term, ending
        return 1, None, ""
