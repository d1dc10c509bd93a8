"""Describe each cluster by its typical sentences and its telling n-grams."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import asin, sqrt

import numpy as np

from dialectmt.clustering.clusters import Clustering
from dialectmt.text.kana import is_japanese, to_hiragana
from dialectmt.text.normalise import normalise

_SENTENCES, _NGRAMS = 5, 12
_CHARACTERS_READ, _SHOWN_CHARACTERS = 100_000, 300
_LEAST_ROWS, _LEAST_Z = 2, 2.5
_NOT_LETTERS = re.compile(r"[\s\d!-&(-@\[-`{-¿\u2000-\u206f、-〃〈-】！-／：-？・]+")


@dataclass
class TellingNgram:
    ngram: str  # _ is the edge of a word
    inside: float  # the share of the cluster's rows that hold it
    outside: float  # the highest such share in another cluster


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
    found = []
    for cluster, (rows, ngrams) in enumerate(zip(members, _telling(counted), strict=True), 1):
        ranked = rows[np.lexsort((-clustering.typicality[rows], too_short[rows]))]
        typical = dict.fromkeys(_shortened(texts[row]) for row in ranked[: 200 * _SENTENCES])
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


def _telling(counted: Sequence[tuple[Counter[str], int]]) -> Iterator[list[TellingNgram]]:
    """For each cluster, the n-grams that best set it apart from whichever other cluster uses them most."""
    top: dict[str, list[tuple[float, int]]] = defaultdict(list)
    for cluster, (counts, rows) in enumerate(counted):
        for ngram, count in counts.items():
            top[ngram] = sorted([*top[ngram], (count / rows, cluster)], reverse=True)[:2]
    for cluster, (counts, rows) in enumerate(counted):
        candidates = [
            TellingNgram(ngram, count / rows, top[ngram][1][0] if len(top[ngram]) > 1 else 0.0)
            for ngram, count in counts.items()
            if count >= _LEAST_ROWS and top[ngram][0][1] == cluster and len(counted) > 1
        ]
        chosen: list[TellingNgram] = []
        for entry in sorted(candidates, key=lambda entry: (-_contrast(entry), -len(entry.ngram), entry.ngram)):
            if _contrast(entry) * sqrt(2 * rows) < _LEAST_Z or len(chosen) == _NGRAMS:
                break
            if not any(_overlap(entry.ngram, other.ngram) for other in chosen):
                chosen.append(entry)
        yield chosen


def _contrast(entry: TellingNgram) -> float:
    """On the arcsine scale, a share has the same sampling error whether it is small or large."""
    return asin(sqrt(entry.inside)) - asin(sqrt(entry.outside))


def _overlap(one: str, other: str) -> bool:
    short, long = sorted([one, other], key=len)
    return short in long or (len(short) > 2 and (short[1:] in long or short[:-1] in long))
