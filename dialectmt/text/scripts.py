"""One form of kana for the network, whichever script the writer chose."""

import re
from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

from dialectmt.text.kana import HIRAGANA, KATAKANA, swap_kana, to_katakana
from dialectmt.text.words import Word

SPELLINGS = ("auto", "phonetic", "ordinary")

_HIRAGANA, _KATAKANA = re.compile(f"[{HIRAGANA}]"), re.compile(f"[{KATAKANA}]")


def is_mostly_katakana(text: str) -> bool:
    count = len(_KATAKANA.findall(text))
    return count > 0 and count >= len(_HIRAGANA.findall(text))


def as_hiragana(chunks: Sequence[str]) -> list[str]:
    """A transcription in hiragana. What its writer set apart in the other script stays apart, as katakana."""
    return [swap_kana(chunk) for chunk in chunks] if is_mostly_katakana("".join(chunks)) else list(chunks)


@lru_cache(maxsize=50_000)
def marked_kana(word: Word) -> str:
    """The word's kana, with katakana for the part that was written in kanji: 行か gives イか."""
    if word.surface == word.kana:
        return word.kana
    start = len(commonprefix([word.surface, word.kana]))  # noqa: RUF071
    end = len(word.kana) - len(commonprefix([word.surface[start:][::-1], word.kana[start:][::-1]]))  # noqa: RUF071
    return word.kana[:start] + to_katakana(word.kana[start:end]) + word.kana[end:]
