"""Transcription marks, stripped by the conventions of the corpus that they come from.

Phonetic notation (カ゜, ｎ) and masked names (X1) are speech, and stay.
"""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from dialectmt.corpus.options import ReadOptions
from dialectmt.errors import check_choice

# Holds the place of a word that has no text, until both sides' chunks have been matched.
_GAP = "\ufdd0"
_EMPTY_CHUNK = "_"
_NESTING = 8


class Mark(NamedTuple):
    kind: str
    pattern: re.Pattern[str]
    replacement: str = ""


def _mark(kind: str, pattern: str, replacement: str = "") -> Mark:
    return Mark(kind, re.compile(pattern), replacement)


_LETTER = "A-ZＡ-Ｚ"
_NON_SPEECH = _mark("non-speech ｛ ｝", "[｛{][^｛｝{}]*[｝}]")
_NOTE = _mark("note 〔 〕", "〔[^〔〕]*〕")
_SUPPLIED = _mark("brackets of a supplied word ［ ］", r"[［\[](?!\s*[＝=])([^［］\[\]]*)[］\]]", r"\1")
_SLIP = _mark("slip ×", "×+", _GAP)
_INAUDIBLE = _mark("inaudible ＊", "[＊*]+", _GAP)

Convention = tuple[Mark, ...]
COJADS: Convention = (
    _NON_SPEECH,
    _NOTE,
    _mark("tag （Ｆ： ）", f"[（(][{_LETTER}0-9０-９][{_LETTER}a-zａ-ｚ0-9０-９.．]*+[：:]([^（）()]*)[）)]", r"\1"),
    _mark("tag （Ｆ： ）", f"[（(][0-9０-９]?[{_LETTER}]++[）)]", _GAP),
    _mark("gloss ＜ ＝ ＞", "[＜<]([^＜＞<>＝=]*+)(?:[＝=][^＜＞<>]*)?[＞>]", r"\1"),
    _SUPPLIED,
    _SLIP,
    _INAUDIBLE,
    _mark("unclear ◆", "◆+", _GAP),
)
FURUSATO: Convention = (
    _NON_SPEECH,
    _NOTE,
    _mark("omission ―― 中略 ――", r"(?<![―—─－-])[―—─－-]++\s*+中\s*略\s*[―—─－-]+"),
    _mark("back-channel （Ａ ）", rf"[（(]\s*+[{_LETTER}][0-9０-９]?(?![{_LETTER}a-z])[^（）()]*[）)]"),
    _mark("remark ｜ ｜", "[｜|][^｜|]*[｜|]"),
    _mark("gloss ［＝ ］", r"[［\[]\s*+[＝=][^［］\[\]]*[］\]]"),
    _SUPPLIED,
    _SLIP,
    _INAUDIBLE,
    _mark("translation unknown ／／／", "／+|//+", _GAP),
)
_BY_NAME = {"cojads": COJADS, "furusato": FURUSATO, "none": ()}


def choose_convention(options: ReadOptions, own: Convention) -> Convention:
    """The convention that the `marks` key names, or else the file's own."""
    check_choice("marks", options.marks, ["auto", *_BY_NAME])
    return _BY_NAME.get(options.marks, own)


def _chunks(text: str, convention: Convention, stripped: Counter[str]) -> list[str]:
    for _ in range(_NESTING):  # the innermost marks go first
        before = text
        for kind, pattern, replacement in convention:
            text, count = pattern.subn(replacement, text)
            if count:
                stripped[kind] += count
        if text == before:
            break
    chunks: list[str] = []
    for chunk in text.split():
        if chunks and _GAP not in chunk and _is_wordless(chunk):
            chunks[-1] += chunk  # punctuation that a mark stood before
        else:
            chunks.append(chunk)
    return chunks


def _is_wordless(chunk: str) -> bool:
    return all(c == _GAP or (unicodedata.category(c) == "Po" and c != _EMPTY_CHUNK) for c in chunk)


def _without_gaps(chunks: list[str]) -> str:
    kept = "".join(chunk if _is_wordless(chunk) else f" {chunk}" for chunk in chunks)
    return "" if _is_wordless(kept) else kept.replace(_GAP, "").strip()


def strip_marks(text: str, convention: Convention, stripped: Counter[str]) -> str:
    """The text without its marks, each of which is counted in `stripped`."""
    return _without_gaps(_chunks(text, convention, stripped)) if convention else text


def strip_pair(text: str, standard: str, convention: Convention, stripped: Counter[str]) -> tuple[str, str]:
    """Both sides without their marks. If their chunks matched before, they still do."""
    spoken, written = _chunks(text, convention, stripped), _chunks(standard, convention, stripped)
    if len(spoken) == len(written) and not all(map(_is_wordless, written)):
        left: list[str] = []
        right: list[str] = []
        for source, target in zip(spoken, written, strict=True):
            if left and (_is_wordless(source) or _is_wordless(left[-1])):
                # A chunk with nothing spoken in it joins its neighbour.
                left[-1] += source
                right[-1] += target
            else:
                left.append(source)
                right.append(target)
        spoken = left
        written = [(chunk.replace(_GAP, "") or _EMPTY_CHUNK) if _is_wordless(chunk) else chunk for chunk in right]
        if not all(map(_is_wordless, spoken)):
            return " ".join(spoken).replace(_GAP, ""), " ".join(written).replace(_GAP, "")
        written = right
    return _without_gaps(spoken), _without_gaps(written)
