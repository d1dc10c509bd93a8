"""Poses a sentence pair as a task for the aligner, and reads the answer back as chunks."""

import re
from collections.abc import Sequence
from itertools import pairwise

from dialectmt.corpus.alignment.links import Joint, Task
from dialectmt.corpus.chunking import Chunked
from dialectmt.text.kana import is_japanese, to_hiragana

EMPTY = "_"  # an empty chunk, and what joins the words of one chunk
_SYLLABLE = re.compile(r"[ -~]+|\W*.[ぁぃぅぇぉゃゅょゎァィゥェォャュョヮーんン\W]*")

Units = list[tuple[str, Joint]]


def word_units(side: Chunked) -> Units:
    """The words of a side, between which the aligner may cut."""
    if side.words is None:
        return [(chunk, Joint.PHRASE) for chunk in side.kana]
    units = []
    for first, *rest in side.words:
        units.append((first.kana, Joint.PHRASE))
        for before, word in pairwise([first, *rest]):
            joint = Joint.FUNCTION_WORD if word.function else Joint.CONTENT_WORD
            stuck = not any(map(str.isalnum, word.kana)) or (before is first and not any(map(str.isalnum, first.kana)))
            units.append((word.kana, Joint.FIXED if stuck else joint))
    return units


def syllable_units(side: Chunked) -> Units:
    """For a transcription without spaces, in which nothing says where a word ends."""
    return [
        (syllable, Joint.CONTENT_WORD if index else Joint.PHRASE)
        for chunk in side.kana
        for index, syllable in enumerate(_SYLLABLE.findall(chunk))
    ]


def as_task(chunks: Chunked, units: Units, teaches: bool) -> Task:
    texts, joints = zip(*units, strict=True)
    return Task([_comparable(chunk) for chunk in chunks.kana], [_comparable(text) for text in texts], joints, teaches)


def stretches(units: Units, ends: Sequence[int]) -> list[str]:
    """Each chunk's units as one chunk. Japanese needs nothing between its words."""
    joiner = "" if any(is_japanese(text) for text, _ in units) else EMPTY
    return [joiner.join(text for text, _ in units[start:end]) or EMPTY for start, end in pairwise([0, *ends])]


def merge_empty(chunks: Sequence[str], others: Sequence[str]) -> tuple[list[str], list[str]]:
    """Where a chunk is empty, its counterpart belongs together with the one before (at the start, the one after)."""
    starts = [0, *[index for index, chunk in enumerate(chunks) if chunk != EMPTY][1:], len(chunks)]
    return [chunk for chunk in chunks if chunk != EMPTY], ["".join(others[a:b]) for a, b in pairwise(starts)]


def _comparable(text: str) -> str:
    return to_hiragana(text).lower()
