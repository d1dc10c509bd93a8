"""Fixed readings of words that may span several morphemes."""

from collections.abc import Mapping

from dialectmt.text.tagging.furigana import fit_reading
from dialectmt.text.tagging.morphemes import FUNCTION_ROLES, MERGED, Morpheme, Role
from dialectmt.text.words import Word


class Lexicon:
    """A word matches whole morphemes only, so 京都 is not found in 東京都."""

    def __init__(self, readings: Mapping[str, str]) -> None:
        self._readings = dict(readings)
        self.beginnings = {word[:end] for word in readings for end in range(1, len(word) + 1)}

    def read(self, morphemes: list[Morpheme], start: int) -> bool:
        """Makes one morpheme of the longest word that starts here, if any does."""
        text, word, last = morphemes[start].word.surface, "", start
        end = start
        while text in self.beginnings:
            if text in self._readings:
                word, last = text, end
            end += 1
            if morphemes[end].role is Role.EDGE or morphemes[end].spaced:
                break
            text += morphemes[end].word.surface
        if word:
            merge(morphemes, start, last, self._readings[word])
        return bool(word)


def merge(morphemes: list[Morpheme], start: int, last: int, reading: str) -> None:
    """Makes one morpheme of several, with a reading that no later rule changes."""
    parts = morphemes[start : last + 1]
    head, word = parts[-1], "".join(part.word.surface for part in parts)
    keeps_role = len(parts) == 1 or head.role in (Role.VERB, Role.ADJECTIVE, Role.ADVERBIAL_NOUN)
    role = head.role if keeps_role else Role.NOUN
    merged = head.with_word(Word(word, fit_reading(word, reading), role in FUNCTION_ROLES), role)
    merged.surface, merged.spaced, merged.rule = "".join(part.surface for part in parts), parts[0].spaced, None
    if head.role is not role and "サ変" not in head.pos:
        merged.pos = "名詞,普通名詞,一般"
    morphemes[start : last + 1] = [MERGED] * (last - start) + [merged]
