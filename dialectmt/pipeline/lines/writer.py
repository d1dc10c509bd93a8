"""Turns the network's hiragana into what the reader should see: ordinary spelling, kana or romaji."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from dialectmt.corpus.chunking import Bunsetsu, Chunker
from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.sentences import Hypothesis
from dialectmt.pipeline.lines.enforcement import Term
from dialectmt.pipeline.model import Model
from dialectmt.text.kana import is_japanese, swap_kana, to_hiragana
from dialectmt.text.restore import restore
from dialectmt.text.romaji import to_romaji, words_to_romaji
from dialectmt.text.words import Word

SCRIPTS = ("ordinary", "kana", "romaji")


class Writer:
    def __init__(self, model: Model, chunker: Chunker, target: str, script: str) -> None:
        self._model, self._chunker, self._target, self._script = model, chunker, target, script
        self._style = model.text.styles[target]
        # The standard is respelt even if the corpus has it in kana; a dialect's transcription is what people expect.
        self._transcribes = self._style.phonetic and target != STANDARD

    def chunks(self, outputs: Sequence[str], source: Bunsetsu | None) -> list[str]:
        """`source` is the user's line, if that was in ordinary spelling."""
        if not self._style.japanese:
            return list(outputs)
        if self._script == "ordinary":
            return self._ordinary(outputs, source)
        if self._transcribes:
            return list(outputs) if self._script == "kana" else [to_romaji(chunk) for chunk in outputs]
        if self._script == "romaji":
            return list(map(self._romaji, outputs, self._ordinary(outputs, source)))
        if source is None:
            return list(outputs)
        # Loanwords keep their katakana.
        in_kana = [[Word(word.kana, word.kana, word.function) for word in words] for words in source]
        return restore(in_kana, list(outputs), None)

    def as_listed(self, hypotheses: Sequence[Hypothesis], term: Term) -> Sequence[Hypothesis]:
        """The translations of a glossary's word, in the glossary's own spelling."""
        if not term.source:
            return [Hypothesis("", 0.0)]
        if self._style.japanese and (self._script != "ordinary" or self._transcribes):
            return hypotheses
        return [one._replace(text=term.written + one.text[len(term.source) :]) for one in hypotheses]

    def gaps(self, chunks: Sequence[str], line: str, source: Bunsetsu | None) -> list[str]:
        """What follows each chunk: a space or nothing."""
        style = self._style
        if not style.japanese or self._script != "ordinary" or (style.spaced and self._target != STANDARD):
            spaces = [True] * len(chunks)
        elif source and not self._transcribes:  # the user's own spaces stay
            typed = set(accumulate(map(len, line.split())))
            spaces = [end in typed for end in accumulate(sum(len(word.surface) for word in words) for words in source)]
        else:
            spaces = [_is_foreign(left[-1:]) and _is_foreign(right[:1]) for left, right in pairwise([*chunks, ""])]
        gaps = [" " if space and chunk else "" for space, chunk in zip(spaces, chunks, strict=True)]
        gaps[next((index for index in reversed(range(len(chunks))) if chunks[index]), 0)] = ""
        return gaps

    def _ordinary(self, outputs: Sequence[str], source: Bunsetsu | None) -> list[str]:
        if self._transcribes:
            return [swap_kana(chunk) for chunk in outputs] if self._style.katakana else list(outputs)
        speller = self._model.speller(self._target)
        return restore(source, list(outputs), speller) if source else speller.spell_chunks(list(outputs))

    def _romaji(self, kana: str, spelt: str) -> str:
        """Only the tagger knows which は and へ are particles, and it needs the kanji to tell."""
        words = [word for words in self._chunker.bunsetsu(spelt) for word in words]
        return words_to_romaji(words) if to_hiragana("".join(word.kana for word in words)) == kana else to_romaji(kana)


def _is_foreign(character: str) -> bool:
    """Whether this belongs to a script that needs its spaces."""
    return bool(character) and (
        character.isascii() or (character.isalnum() and not is_japanese(character) and character != "ー")
    )
