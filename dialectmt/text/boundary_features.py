"""What the boundary model sees: the characters round each possible cut, and how familiar each possible chunk is."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dialectmt.text.kana import is_japanese, to_hiragana

LONGEST_CHUNK = 14  # in units, the stretches between two possible cuts
_LEVELS = 8
_TABLE = LONGEST_CHUNK * _LEVELS * _LEVELS
_TEMPLATES = 4
CHUNK_FEATURE_COUNT = _TEMPLATES * _TABLE
# How many characters to the left and to the right of a cut each feature reads.
WINDOWS = [
    (1, 0),
    (2, 0),
    (3, 0),
    (4, 0),
    (0, 1),
    (0, 2),
    (0, 3),
    (0, 4),
    (1, 1),
    (2, 1),
    (1, 2),
    (2, 2),
    (3, 1),
    (1, 3),
]
_MARGIN = "    "
_DEPENDENT = set("ぁぃぅぇぉゃゅょゎゕゖゝゞー〜～~々゛゜ｎ") | {chr(code) for code in range(ord("ㇰ"), ord("ㇿ") + 1)}


def possible_cuts(text: str, geminate_starts: bool) -> list[int]:
    """The offsets where a chunk may start, and the end. Ryukyuan words can start with っ, mainland ones hardly."""
    inner = (at for at in range(1, len(text)) if _may_cut(text[at - 1], text[at], geminate_starts))
    return [0, *inner, len(text)]


@cache
def _may_cut(left: str, right: str, geminate_starts: bool) -> bool:
    before, after = unicodedata.category(left), unicodedata.category(right)
    folded = to_hiragana(right)
    if folded in _DEPENDENT or (folded == "っ" and not geminate_starts) or before in ("Ps", "Pi"):
        return False
    if after in ("Ps", "Pi") or (after[0] == "L" and is_japanese(right)):
        return True
    # Latin, digits and emoji only start a chunk, after Japanese or its punctuation.
    follows_japanese = is_japanese(left) or left in "ー゜\u309a、。！？」』"
    return follows_japanese and (after[0] in "LN" or after == "So")


def contexts(text: str, cuts: list[int]) -> list[list[str]]:
    """[window][cut]: the characters that each window shows at each cut but the first."""
    padded = _MARGIN + text + _MARGIN
    places = [cut + len(_MARGIN) for cut in cuts[1:]]
    return [[padded[at - left : at + right] for at in places] for left, right in WINDOWS]


class KnownChunks:
    """The chunks of the training sentences, with their beginnings and endings."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.counts = counts
        self._beginnings, self._endings = Counter[str](), Counter[str]()
        for chunk, count in counts.items():
            for size in range(1, len(chunk) + 1):
                self._beginnings[chunk[:size]] += count
                self._endings[chunk[-size:]] += count

    def describe(self, text: str, cuts: list[int], held_out: "KnownChunks") -> list[list[int]]:
        """For each unit: the longest known beginning from it, the longest known ending up to it, and the counts of the
        chunks from it, by length. A training sentence's own chunks are `held_out`, so that it looks like a new one.
        """
        rows = []
        for unit in range(len(cuts) - 1):
            row = [0] * (2 + LONGEST_CHUNK)
            for size, end in enumerate(cuts[unit + 1 : unit + 1 + LONGEST_CHUNK], 1):
                piece = text[cuts[unit] : end]
                if self._beginnings.get(piece, 0) <= held_out._beginnings.get(piece, 0):
                    break
                row[0], row[1 + size] = size, self.counts.get(piece, 0) - held_out.counts.get(piece, 0)
            for size in range(1, min(unit + 1, LONGEST_CHUNK) + 1):
                piece = text[cuts[unit + 1 - size] : cuts[unit + 1]]
                if self._endings.get(piece, 0) <= held_out._endings.get(piece, 0):
                    break
                row[1] = size
            rows.append(row)
        return rows


def count_chunks(chunks: Iterable[str]) -> KnownChunks:
    return KnownChunks(Counter(word for chunk in chunks if (word := _without_punctuation(chunk))))


def _without_punctuation(chunk: str) -> str:
    return chunk


def chunk_features(descriptions: NDArray[np.int32]) -> NDArray[np.int32]:
    """[template, first unit, length - 1]: the feature numbers of every possible chunk."""
    extra = np.arange(LONGEST_CHUNK, dtype=np.int32)
    length, top = extra + 1, _LEVELS - 1
    last = np.minimum(np.arange(len(descriptions))[:, None] + extra, len(descriptions) - 1)
    beginning = np.minimum(descriptions[:, :1], length)
    ending = np.minimum(descriptions[last, 1], length)
    counts = descriptions[:, 2:]
    frequency = np.frexp(counts)[1]
    stem = np.maximum.accumulate(np.where(counts > 0, length, 0), axis=1)  # the longest known chunk that starts it
    pairs = [
        (extra, frequency, 0),
        (extra, beginning, ending),
        (extra, length - stem, ending),
        (
            np.minimum(descriptions[:, :1] - beginning, 3),
            np.maximum(length - beginning - ending + 3, 0),
            length - beginning,
        ),
    ]
    return np.stack(
        [
            template * _TABLE + (first * _LEVELS + np.minimum(second, top)) * _LEVELS + np.minimum(third, top)
            for template, (first, second, third) in enumerate(pairs)
        ]
    )
