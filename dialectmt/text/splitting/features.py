"""What the boundary model sees: the characters round each possible cut, and how familiar each possible chunk is."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from dialectmt.text.kana import is_japanese, to_hiragana

LONGEST_CHUNK = 14  # in units, the stretches between two possible cuts
_LONGEST_KNOWN = 50  # characters
_LEVELS = 8
_TABLE = LONGEST_CHUNK * _LEVELS * _LEVELS
_TEMPLATES = 5
CHUNK_FEATURE_COUNT = _TEMPLATES * _TABLE
# How many characters to the left and to the right of a cut each feature reads.
WINDOWS = [(1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (0, 3), (1, 1), (2, 1), (1, 2), (2, 2), (1, 3)]
_PUNCTUATION = "、。，．,.？！?!…「」『』（）()"
_MARGIN = "    "
_DEPENDENT = set("ぁぃぅぇぉゃゅょゎゕゖゝゞー〜～~々゛゜ｎ") | {chr(code) for code in range(ord("ㇰ"), ord("ㇿ") + 1)}


def possible_cuts(text: str, geminate_starts: bool) -> list[int]:
    """The offsets where a chunk may start, and the end. Ryukyuan words can start with っ, mainland ones hardly."""
    inner = (at for at in range(1, len(text)) if _may_cut(text[at - 1], text[at], geminate_starts))
    return [0, *inner, len(text)]


@lru_cache(50_000)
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

    def describe(self, text: str, cuts: list[int], held_out: "KnownChunks") -> list[int]:
        """[first or last unit, kind, length - 1], flattened: how often each stretch was a whole chunk, the beginning
        of one and the ending of one. A training sentence's own chunks are `held_out`, so that it looks like a new one.
        """
        units = [text[start:end].strip(_PUNCTUATION) for start, end in pairwise(cuts)]
        counts = [0] * (len(units) * 3 * LONGEST_CHUNK)
        for place in range(len(units)):
            row = place * 3 * LONGEST_CHUNK
            for cell, piece in enumerate(accumulate(units[place : place + LONGEST_CHUNK]), row):
                if not (count := self._beginnings.get(piece, 0) - held_out._beginnings.get(piece, 0)):
                    break
                counts[cell] = self.counts.get(piece, 0) - held_out.counts.get(piece, 0)
                counts[cell + LONGEST_CHUNK] = count
            piece = ""
            for extra in range(min(place + 1, LONGEST_CHUNK)):
                piece = units[place - extra] + piece
                if not (count := self._endings.get(piece, 0) - held_out._endings.get(piece, 0)):
                    break
                counts[row + 2 * LONGEST_CHUNK + extra] = count
        return counts


def count_chunks(chunks: Iterable[str]) -> KnownChunks:
    words = (chunk.strip(_PUNCTUATION) for chunk in chunks)
    return KnownChunks(Counter(word for word in words if 0 < len(word) <= _LONGEST_KNOWN))


def chunk_features(descriptions: list[int], sentence_lengths: list[int]) -> NDArray[np.int32]:
    """[template, first unit, length - 1]: the feature numbers of every possible chunk of the described sentences."""
    counts = np.array(descriptions, np.int32).reshape(-1, 3, LONGEST_CHUNK)
    whole, beginning, ending = np.frexp(counts)[1].swapaxes(0, 1)  # as numbers of binary digits
    extra = np.arange(LONGEST_CHUNK, dtype=np.int32)
    length, short = extra + 1, np.minimum(extra, 3)
    first = np.arange(len(counts))[:, None]
    last = np.minimum(first + extra, len(counts) - 1)
    is_edge = np.zeros(len(counts) + 1, np.int32)
    is_edge[[0, *accumulate(sentence_lengths)]] = 1

    longest_beginning = np.minimum((beginning > 0).sum(1)[first], length)
    longest_ending = np.minimum((ending > 0).sum(1)[last], length)
    longest_stem = np.maximum.accumulate(np.where(whole, length, 0), axis=1)  # a known chunk that starts this one
    templates = [
        (extra, longest_beginning, longest_ending),
        (extra, length - longest_stem, longest_ending),
        (extra, is_edge[first], is_edge[last + 1]),
        (short, beginning, whole),
        (short, ending[last, extra], whole),
    ]
    top = _LEVELS - 1
    return np.stack(
        [
            number * _TABLE + (size * _LEVELS + np.minimum(one, top)) * _LEVELS + np.minimum(other, top)
            for number, (size, one, other) in enumerate(templates)
        ]
    )
