"""pykakasi's word list, for what UniDic lacks. Its converter is not used: it drops and repeats characters."""

import gc
import re
from functools import cache, lru_cache
from typing import Any

from dialectmt.text.kana import HIRAGANA

_HIRAGANA = re.compile(f"[{HIRAGANA}]+")
_LONGEST_WORD = 8


@lru_cache(maxsize=100_000)
def listed_readings(word: str) -> tuple[str, ...]:
    """The readings of a word, the usual one first."""
    entries = (_word_list().load(word[0]) or {}).get(word, ())
    return tuple(reading for reading, context in entries if not context and _HIRAGANA.fullmatch(reading))


def guess_reading(kanji: str) -> str:
    """The readings of the longest listed words that make up a run of kanji; nothing if a character is unknown."""
    reading = ""
    while kanji:
        length = next((n for n in range(min(len(kanji), _LONGEST_WORD), 0, -1) if listed_readings(kanji[:n])), 0)
        if not length:
            return ""
        reading, kanji = reading + listed_readings(kanji[:length])[0], kanji[length:]
    return reading


@cache
def _word_list() -> Any:
    from pykakasi.kanji import Kanwa

    # Collecting garbage among its many objects, which stay for good, would take longer than loading them.
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return Kanwa()
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()
