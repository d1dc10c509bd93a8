"""Find sound correspondences, such as mesto and mjesto, without labels.

Many pairs of words differ by a letter or two. The difference marks a dialect if a passage that takes one side in one
word takes the same side in its other words, which a change of meaning or of topic does not bring about.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from operator import itemgetter

import numpy as np
from scipy.sparse import csr_array

from dialectmt.ragged import Ints

Correspondence = tuple[str, str]

_BEFORE, _AFTER = 2, 3
_RIVALS, _LEAST_FRAMES = 8, 3
_LEAST_Z, _SHARE_OF_BEST_Z, _MOST = 4.5, 0.3, 8
# Letters before and after a sound: narrow frames generalise to new words, wide ones are exact.
_FRAMES = ((1, 1), (1, 2), (2, 2), (2, 3), (3, 3), (1, 4))


def find_correspondences(words: Sequence[str], holds: csr_array) -> list[Correspondence]:
    """The pairs of sounds that passages keep to, strongest first. `holds` is passages by words."""
    pairs, sides = _minimal_pairs(words, holds.sum(axis=0))
    squares = sides.multiply(sides)
    first, second, fourth = holds @ sides, holds @ squares, holds @ squares.multiply(squares)
    # Over all pairs of words that share a passage: the sum of the products of their sides, and its variance.
    agreement = (first.multiply(first) - second).sum(axis=0) / 2
    z = agreement / np.sqrt((second.multiply(second) - fourth).sum(axis=0).clip(0) / 2 + 0.02)
    least = max(_LEAST_Z, _SHARE_OF_BEST_Z * z.max(initial=0))
    return [pairs[index] for index in np.argsort(-z)[:_MOST] if z[index] > least]


def variants(words: Sequence[str], correspondences: Sequence[Correspondence]) -> tuple[csr_array, Ints]:
    """Words by variants (one side of a correspondence in one frame of letters), and the number of each one's frame."""
    sides_of = defaultdict(list)
    for number, pair in enumerate(correspondences):
        for side, sound in enumerate(pair):
            sides_of[sound].append((number, side))
    frames: dict[str, int] = {}
    rows, found = [], []
    for row, word in enumerate(words if correspondences else ()):
        for before, sound, after in _cuts(word):
            for number, side in sides_of.get(sound, ()):
                for left, right in _FRAMES:
                    found.append(2 * frames.setdefault(f"{number}{before[-left:]}_{after[:right]}", len(frames)) + side)
                    rows.append(row)
    uses = _matrix(rows, found, [1.0] * len(rows), (len(words), 2 * len(frames)))
    contested = np.flatnonzero(uses.sum(axis=0).reshape(-1, 2).all(axis=1).repeat(2))
    return uses[:, contested], np.arange(len(contested)) // 2


def _cuts(word: str) -> Iterator[tuple[str, str, str]]:
    """Every way to take up to two letters out of a word; spaces mark its ends."""
    word = f" {word[:40]} "
    for start in range(1, len(word)):
        for end in range(start, min(start + 3, len(word))):
            yield word[:start], word[start:end], word[end:]


def _minimal_pairs(words: Sequence[str], counts: Ints) -> tuple[list[Correspondence], csr_array]:
    """Words by pairs of sounds: how surprising it is that a word has the first sound (+) or the second (-)."""
    count_of = counts.tolist()
    cases = defaultdict(list)
    for users in _contested_frames(words):
        uses = {sound: sum(count_of[word] for word in users[sound]) for sound in users}
        for one, other in combinations(sorted(sorted(uses, key=uses.__getitem__, reverse=True)[:_RIVALS]), 2):
            # A shared letter belongs to the frame.
            if not one or (one[0] != other[0] and one[-1] != other[-1]):
                cases[one, other].append((users[one], users[other], uses[one] / (uses[one] + uses[other])))
    pairs = [pair for pair in cases if len(cases[pair]) >= _LEAST_FRAMES]
    rows, columns, sides = [], [], []
    for column, pair in enumerate(pairs):
        for firsts, seconds, share in cases[pair]:
            rows += firsts + seconds
            columns += [column] * (len(firsts) + len(seconds))
            sides += [1 - share] * len(firsts) + [-share] * len(seconds)
    return pairs, _matrix(rows, columns, sides, (len(words), len(pairs)))


def _contested_frames(words: Sequence[str]) -> Iterator[dict[str, list[int]]]:
    """For each frame that takes more than one sound, the words that have each."""
    frames: dict[str, int] = {}
    cuts = [
        (frames.setdefault(before[-_BEFORE:] + after[:_AFTER], len(frames)), sound, number)
        for number, word in enumerate(words)
        for before, sound, after in _cuts(word)
        if len(before) >= _BEFORE and len(after) >= _AFTER
    ]
    for _, members in groupby(sorted(cuts, key=itemgetter(0)), itemgetter(0)):
        users: dict[str, list[int]] = {}
        for _, sound, number in members:
            users.setdefault(sound, []).append(number)
        if len(users) > 1:
            yield users


def _matrix(rows: list[int], columns: list[int], values: list[float], shape: tuple[int, int]) -> csr_array:
    return csr_array((np.array(values, np.float32), (np.array(rows, np.int32), np.array(columns, np.int32))), shape)
