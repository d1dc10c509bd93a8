"""A word's stem is the part that is not written in hiragana: 行 of 行かない, or all of コーヒー."""

from collections.abc import Iterable

from rapidfuzz.distance import Postfix

Spelling = tuple[int, int, str]  # start, end, and the stem that replaces those kana


def split_stem(reading: str, surface: str) -> tuple[str, int]:
    """The stem, and how many kana of the reading it stands for."""
    ending = Postfix.similarity(reading, surface)
    if surface != reading and ending == min(len(reading), len(surface)):  # an odd reading, such as 云う for う
        return surface, len(reading)
    return surface[: len(surface) - ending], len(reading) - ending


def apply_spellings(text: str, spellings: Iterable[Spelling]) -> str:
    """Replace stretches of the text, which are in order and do not overlap."""
    parts, done = [], 0
    for start, end, written in spellings:
        parts += [text[done:start], written]
        done = end
    return "".join(parts) + text[done:]
