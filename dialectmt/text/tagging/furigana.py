"""Fit a word's reading to its spelling, so that only kanji are replaced."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from dialectmt.text.kana import HIRAGANA, KANJI, has_kanji, to_hiragana
from dialectmt.text.tagging.kakasi import guess_reading

# ヶ and its look-alikes are abbreviations of a kanji in 三ヶ月 and 霧ケ峰.
_RUN = re.compile(f"((?:[ヶヵ]?[{KANJI}](?:ケ(?=[{KANJI}]))?)+)|[^{KANJI}]")
_KANJI_AND_OKURIGANA = re.compile(f"[{KANJI}]+([{HIRAGANA}]*)")
_ALL_HIRAGANA = re.compile(f"[{HIRAGANA}ー]+")


def fit_reading(spelling: str, reading: str, typed: Sequence[str] | None = None) -> str:
    """`spelling` with each run of kanji replaced by its part of `reading`.

    `typed` holds what the user wrote for each character of `spelling`; it is used for all that is not read.
    """
    if not has_kanji(spelling):
        return spelling if typed is None else "".join(typed)
    reading = to_hiragana(reading)
    # Most words are kanji and then okurigana, and need no pattern compiled for them.
    if plain := _KANJI_AND_OKURIGANA.fullmatch(spelling):
        stem = reading.removesuffix(plain[1])
        if stem + plain[1] == reading and _ALL_HIRAGANA.fullmatch(stem):
            return stem + (plain[1] if typed is None else "".join(typed[plain.start(1) :]))
    typed = spelling if typed is None else typed
    runs = list(_RUN.finditer(spelling))
    parts = _split_reading(runs, reading)
    return "".join(
        (run[1] and part) or "".join(typed[run.start() : run.end()]) for run, part in zip(runs, parts, strict=True)
    )


def _split_reading(runs: list[re.Match[str]], reading: str) -> Sequence[str]:
    # One pattern serves all words of a shape: it reads the other characters first, and refers back to them.
    shape, others = tuple(not run[1] for run in runs), to_hiragana("".join(run[0] for run in runs if not run[1]))
    # The dictionary spells some okurigana its own way (良ぇ is ヨエ).
    match = _pattern(shape, True).fullmatch(others + reading) or _pattern(shape, False).fullmatch(others + reading)
    parts = match.groups()[len(others) :] if match else [""] * len(runs)
    return [
        guess_reading(run[0]) if run[1] and (not part or has_kanji(part)) else part
        for run, part in zip(runs, parts, strict=True)
    ]


@lru_cache(maxsize=1000)
def _pattern(shape: tuple[bool, ...], exact: bool) -> re.Pattern[str]:
    """`shape` says of each run whether it is a single character other than a kanji."""
    others = "".join(f"(?P<c{number + 1}>.)" for number in range(sum(shape)))
    runs = (
        (f"((?P=c{number:d}))" if exact else "(.)") if is_other else "(.+?)"
        for is_other, number in zip(shape, accumulate(shape), strict=True)
    )
    return re.compile(others + "".join(runs))
