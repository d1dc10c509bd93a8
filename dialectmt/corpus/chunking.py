"""Cuts a line into chunks in the way that suits its dialect. Training and translation share it, so they agree."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from dialectmt.corpus.styles import Style
from dialectmt.text.kana import has_kanji, is_japanese
from dialectmt.text.scripts import as_hiragana, is_mostly_katakana, marked_kana
from dialectmt.text.words import Word

if TYPE_CHECKING:
    from dialectmt.text.reader import Reader

Bunsetsu = list[list[Word]]


class Chunked(NamedTuple):
    kana: list[str]  # one string per chunk, with kanji read
    words: Bunsetsu | None = None  # the same text word by word, if it is in ordinary spelling or has kanji
    japanese: bool = True

    def for_network(self) -> list[str]:
        """Hiragana, but katakana where the writer set something apart: a loanword, a word in kanji, a special sound."""
        if self.words is None:
            return as_hiragana(self.kana) if self.japanese else self.kana
        words = [word for bunsetsu in self.words for word in bunsetsu]
        plain, marked = "".join(word.kana for word in words), "".join(map(marked_kana, words))
        chunks, cursor = [], 0
        for chunk in self.kana:
            # A chunk that was edited in a prepared corpus is no longer found, and stays as typed.
            start = plain.find(chunk, cursor, cursor + len(chunk) + 40)
            cursor = cursor if start < 0 else start + len(chunk)
            chunks.append(chunk if start < 0 else marked[start:cursor])
        return chunks


class Chunker:
    def __init__(self, readings: Mapping[str, str], analyses: Mapping[str, Bunsetsu] | None = None) -> None:
        """`analyses` are lines that were tagged before, so that a prepared corpus needs no tagger."""
        self._readings, self._analyses = readings, analyses or {}

    def __call__(self, line: str, style: Style, split: Callable[[str], list[str]] | None = None) -> Chunked:
        """`line` is normalised. `split` finds the chunks of a transcription that was typed without spaces."""
        if not (style.japanese and is_japanese(line)):
            return Chunked(line.split(), japanese=False)
        typed, kanji = " " in line, has_kanji(line)
        if kanji and style.katakana and is_mostly_katakana(line):  # a transcription with the odd kanji
            read = ("".join(map(marked_kana, words)) for words in _at_spaces(self.bunsetsu(line), line))
            line, kanji = " ".join(read), False
        if style.phonetic and not kanji:
            if typed or split is None:
                return Chunked(line.split())
            return Chunked(cut_like(line, split(as_hiragana([line])[0])))
        words = self.bunsetsu(line)
        if typed and (style.spaced or style.phonetic):
            words = _at_spaces(words, line)
        return Chunked(["".join(word.kana for word in chunk) for chunk in words], words)

    def bunsetsu(self, line: str) -> Bunsetsu:
        return self._analyses.get(line) or self._reader.bunsetsu(line)

    @cached_property
    def _reader(self) -> "Reader":
        from dialectmt.text.reader import Reader

        return Reader(self._readings)


def cut_like(text: str, pieces: Sequence[str]) -> list[str]:
    return [text[start:end] for start, end in pairwise(accumulate(map(len, pieces), initial=0))]


def _at_spaces(bunsetsu: Bunsetsu, line: str) -> Bunsetsu:
    starts = set(accumulate(map(len, line.split()), initial=0))
    chunks: Bunsetsu = []
    offset = 0
    for words in bunsetsu:
        if offset in starts:
            chunks.append([])
        chunks[-1] += words
        offset += sum(len(word.surface) for word in words)
    return chunks
