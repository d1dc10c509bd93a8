"""Read ordinary Japanese spelling as kana and cut it into bunsetsu."""

from collections.abc import Mapping

from dialectmt.text.chunking.bunsetsu import group
from dialectmt.text.readings.lexicon import Lexicon
from dialectmt.text.readings.rules import refine
from dialectmt.text.tagging.masks import mask, unmask
from dialectmt.text.tagging.morphemes import MERGED
from dialectmt.text.tagging.tagger import Tagger
from dialectmt.text.words import Word


class Reader:
    """`readings` maps the user's own words to kana, and wins over the dictionary and the rules."""

    def __init__(self, readings: Mapping[str, str] | None = None) -> None:
        self._own_words = Lexicon(readings) if readings else None
        self._tagger = Tagger(refine)

    def bunsetsu(self, line: str) -> list[list[Word]]:
        """The words of a normalised line. Typed spaces are boundaries; without them the surfaces join to the line."""
        text, typed = mask(line)
        morphemes = self._tagger.tag(text)
        if typed:
            morphemes = unmask(morphemes, text, typed)
        for index, morpheme in enumerate(morphemes):
            if morpheme.rule:
                morpheme.rule(morphemes, index)
        if self._own_words:
            for index in range(1, len(morphemes) - 1):
                self._own_words.read(morphemes, index)
        return group([one for one in morphemes if one is not MERGED] if MERGED in morphemes else morphemes)
