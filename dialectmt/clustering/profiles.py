"""Describe each cluster by its typical sentences and its telling n-grams."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from dialectmt.clustering.clusters import Clustering
from dialectmt.text.kana import is_japanese, to_hiragana
from dialectmt.text.normalise import normalise

_SENTENCES, _NGRAMS = 5, 12
_CHARACTERS_READ, _SHOWN_CHARACTERS = 60_000, 300
_LEAST_ROWS, _LEAST_Z = 2, 2.0
_NOT_LETTERS = re.compile(r"[\s\d!-&(-@\[-`{-¿\u2000-\u206f、-〃〈-】！-／：-？・]+")


@dataclass
class TellingNgram:
    ngram: str  # _ is the edge of a word
    inside: float  # the share of the cluster's rows that hold it
    outside: float


@dataclass
class Profile:
    cluster: int
    rows: int
    too_short: int
    typical: list[str]
    ngrams: list[TellingNgram]


def profiles(texts: Sequence[str], clustering: Clustering) -> list[Profile]:
    clusters, too_short = np.array([cluster or 0 for cluster in clustering.clusters]), np.array(clustering.too_short)
    members = [np.flatnonzero(clusters == cluster) for cluster in range(1, clustering.k + 1)]
    counted = [_count(texts[row] for row in np.random.default_rng(0).permutation(rows)) for rows in members]
    everywhere = sum((counts for counts, _ in counted), Counter())
    all_rows = sum(read for _, read in counted)
    found = []
    for cluster, (rows, (counts, read)) in enumerate(zip(members, counted, strict=True), 1):
        ranked = rows[np.lexsort((-clustering.typicality[rows], too_short[rows]))]
        typical = dict.fromkeys(_shortened(texts[row]) for row in ranked[: 200 * _SENTENCES])
        ngrams = _telling(counts, read, everywhere, all_rows)
        found.append(Profile(cluster, len(rows), int(too_short[rows].sum()), list(typical)[:_SENTENCES], ngrams))
    return found


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def _count(texts: Iterable[str]) -> tuple[Counter[str], int]:
    """In how many of the first texts each n-gram occurs, and how many texts were read."""
    counts: Counter[str] = Counter()
    read = characters = 0
    for text in texts:
        plain = normalise(text[:_CHARACTERS_READ]).lower()
        if is_japanese(plain):
            plain = to_hiragana(plain).replace(" ", "")
        words = [f"_{word}_" for word in _NOT_LETTERS.split(plain) if word]
        counts.update({word[at : at + size] for word in words for size in range(2, 8) for at in range(len(word) - 1)})
        read, characters = read + 1, characters + len(text)
        if characters > _CHARACTERS_READ:
            break
    return counts, read


def _telling(counts: Counter[str], rows: int, everywhere: Counter[str], all_rows: int) -> list[TellingNgram]:
    """By the z-score of the log odds against the other clusters, leaving out parts of n-grams already chosen."""
    ngrams = sorted((ngram for ngram, count in counts.items() if count >= _LEAST_ROWS), key=lambda n: (-len(n), n))
    inside = np.array([counts[ngram] for ngram in ngrams])
    outside = np.array([everywhere[ngram] for ngram in ngrams]) - inside
    cells = np.array([inside, rows - inside, outside, all_rows - rows - outside]) + 3.0
    z = np.log(cells[0] * cells[3] / (cells[1] * cells[2])) / np.sqrt((1 / cells).sum(axis=0))
    chosen: list[TellingNgram] = []
    for index in np.argsort(-z, kind="stable"):
        if z[index] < _LEAST_Z or len(chosen) == _NGRAMS or rows == all_rows:
            break
        if not any(_overlap(ngrams[index], other.ngram) for other in chosen):
            chosen.append(TellingNgram(ngrams[index], inside[index] / rows, outside[index] / (all_rows - rows)))
    return chosen


def _overlap(one: str, other: str) -> bool:
    short, long = sorted([one, other], key=len)
    return short in long or (len(short) > 2 and (short[1:] in long or short[:-1] in long))
