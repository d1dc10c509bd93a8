"""The phrase table: runs of source characters, their translations, and the evidence for each."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from dialectmt.baselines.smt.alignment import NOTHING, align, link_keys
from dialectmt.hashing import HashTable, Keys, ngram_keys
from dialectmt.nmt.lookup.lexicon import Row
from dialectmt.ragged import Floats, Ints, Ragged, ranges, starts_of
from dialectmt.text.kana import to_hiragana

START, END = "\x02", "\x03"  # around every chunk, so that phrases and n-grams know its edges
LONGEST = 9  # links in a phrase; a chunk's two edges are links too
MOST_TRANSLATIONS = 8
DISCOUNT = 0.5
_FLOOR = 1e-4
_BLOCK = 2000  # phrases whose character pairs fit the processor's cache


class Features(NamedTuple):
    direct: float  # log p(target | source)
    inverse: float
    lexical_direct: float  # the same, character by character
    lexical_inverse: float
    rarity: float
    phrases: float
    characters: float


USUAL = Features(0.8, 0.4, 0.05, 0.05, rarity=-0.2, phrases=-0.4, characters=0.35)  # weights
_COPYING = Features._make([math.log(_FLOOR)] * 4 + [1, 1, 1])


class PhraseTable(NamedTuple):
    """A source's translations are adjacent rows. The last row stands for copying a character that has none."""

    sources: Keys
    sizes: Ints  # how many translations each source has
    text: Ints  # the code points of the training targets, of which every translation is a stretch
    starts: Ints
    lengths: Ints


def count_pairs(rows: Iterable[Row]) -> Counter[tuple[str, str]]:
    pairs: Counter[tuple[str, str]] = Counter()
    for _, _, chunk, translation, count in rows:
        pairs[to_hiragana(chunk), translation] += count
    return pairs


def extract(pairs: Mapping[tuple[str, str], int]) -> tuple[PhraseTable, Floats]:
    """From counts of chunks with their translations, the table and the `Features` of its rows."""
    links, sizes = align(list(pairs))
    links = np.insert(links, np.cumsum(sizes), ord(END), axis=0)
    links, sizes = np.insert(links, starts_of(sizes + 1), ord(START), axis=0), sizes + 2
    sides, owners = _phrases(links, sizes)
    (source_keys, source_of), (_, target_of) = (np.unique(_keys(side), return_inverse=True) for side in sides)
    seen = np.array(list(pairs.values()), np.int64)[owners]
    _, rows, pair_of = np.unique(source_of * len(seen) + target_of, return_index=True, return_inverse=True)
    counts = np.bincount(pair_of, seen)

    order = np.lexsort((rows, -counts, source_of[rows]))
    kinds = np.bincount(source_of[rows])
    order = order[ranges(starts_of(kinds), kinds.clip(max=MOST_TRANSLATIONS))]
    rows, counts = rows[order], counts[order]
    source, target = (Ragged(side.values, side.starts[rows], side.lengths[rows]) for side in sides)
    features = [
        *(np.log((counts - DISCOUNT) / np.bincount(side, seen)[side[rows]]) for side in (source_of, target_of)),
        _lexical(source, target, links),
        _lexical(target, source, links[:, ::-1]),
        1 / counts,
        np.ones(len(rows)),
        target.lengths,
    ]
    table = PhraseTable(
        source_keys,
        kinds.clip(max=MOST_TRANSLATIONS).astype(np.uint8),
        target.values.astype(np.int32),
        np.append(target.starts, 0).astype(np.int32),
        np.append(target.lengths, 1).astype(np.uint8),
    )
    return table, np.vstack([np.column_stack(features), _COPYING]).astype(np.float32)


def _phrases(links: Ints, sizes: Ints) -> tuple[list[Ragged], Ints]:
    """The two sides of every run of links that has characters on both, and the number of its pair.

    So an unlinked character may join either neighbour.
    """
    owners = np.repeat(np.arange(len(sizes)), sizes)
    room = (np.cumsum(sizes)[owners] - np.arange(len(links))).clip(max=LONGEST)
    firsts, ends = np.repeat(np.arange(len(links)), room), ranges(np.arange(len(links)) + 1, room)
    offsets = [np.append(0, np.cumsum(side != NOTHING)) for side in links.T]
    full = np.all([offset[ends] > offset[firsts] for offset in offsets], axis=0)
    firsts, ends = firsts[full], ends[full]
    sides = zip(links.T, offsets, strict=True)
    return [Ragged(side[side != NOTHING], at[firsts], at[ends] - at[firsts]) for side, at in sides], owners[firsts]


def _keys(phrases: Ragged) -> Keys:
    keys = ngram_keys(phrases.values, np.arange(len(phrases.values)), LONGEST)
    return keys[phrases.lengths - 1, phrases.starts + phrases.lengths - 1]


def _lexical(given: Ragged, texts: Ragged, links: Ints) -> Floats:
    """The log-probability of each text, if every character is explained by the likeliest of those given."""
    keys, counts = np.unique(link_keys(*links.T), return_counts=True)
    first_of = np.unique(keys >> np.uint64(32), return_inverse=True)[1]
    table = HashTable(keys, counts / np.bincount(first_of, counts)[first_of])
    sums = np.zeros(len(texts.starts))
    for first in range(0, len(sums), _BLOCK):
        block = np.arange(first, min(first + _BLOCK, len(sums)))
        owners, characters = np.repeat(block, texts.lengths[block]), texts.joined(block)
        sizes = given.lengths[owners]
        probabilities = table.get(link_keys(given.joined(owners), np.repeat(characters, sizes)))
        best = np.maximum.reduceat(probabilities, starts_of(sizes)).clip(_FLOOR)
        sums[block] = np.bincount(owners - first, np.log(best))
    return sums
