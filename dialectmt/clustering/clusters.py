"""Sort unlabelled sentences into dialects."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dialectmt.clustering.alphabet import paper_letters, romanise
from dialectmt.clustering.fit import Fit, check_enough
from dialectmt.clustering.options import ClusterOptions
from dialectmt.errors import UserError
from dialectmt.ragged import Floats, Ints
from dialectmt.text.kana import is_japanese

log = logging.getLogger(__name__)

_MOSTLY_JAPANESE = 0.2


@dataclass
class Clustering:
    """One entry per text, in order."""

    clusters: list[int | None]  # from 1, the largest first; None for a blank text
    too_short: list[bool]
    typicality: Floats  # how much better its own cluster suits a text than the next best
    units: Ints  # the text's row in the fit, which a group shares; -1 for a text without letters
    fit: Fit

    @property
    def k(self) -> int:
        return max(filter(None, self.clusters))


def cluster_texts(
    texts: Sequence[str], options: ClusterOptions | None = None, groups: Sequence[str] | None = None
) -> Clustering:
    """Texts with the same entry in `groups` are pooled, and get the same cluster; a blank entry pools nothing."""
    options = options or ClusterOptions()
    options.check()
    pooled, owners = _pool(texts, groups)
    if options.method == "paper":
        pooled = [paper_letters(text, options.keep_diacritics) for text in pooled]
    letters = np.array([sum(map(str.isalpha, text)) for text in pooled], int)
    readable = [text for text, count in zip(pooled, letters, strict=True) if count]
    if not readable and options.method == "paper" and any(character.isalpha() for text in texts for character in text):
        raise UserError("The paper's method reads Latin, Cyrillic and Japanese letters only. Use method=default.")
    check_enough(len(set(readable)), options.wanted)
    fit = _fit(readable, texts, options)

    clusters = _numbers_by_size(fit, np.bincount(owners, minlength=len(pooled))[letters > 0])
    units = np.where(letters > 0, np.cumsum(letters > 0) - 1, -1)[owners]
    # A text without a letter gives no evidence, and the largest cluster is the best guess.
    found = np.where(units >= 0, clusters[units], 1).tolist()
    sizes = np.array([len(text) for text in pooled]) if options.method == "paper" else letters
    too_short: NDArray[np.bool_] = (sizes[owners] < options.threshold) | (units < 0)
    return Clustering(
        [cluster if text.strip() else None for cluster, text in zip(found, texts, strict=True)],
        too_short.tolist(),
        np.where(units >= 0, _margins(fit)[units], -np.inf),
        units,
        fit,
    )


def _pool(texts: Sequence[str], groups: Sequence[str] | None) -> tuple[list[str], Ints]:
    """The romanised text of each group or lone row, and the group of each row."""
    if groups is None:
        return [romanise(text) for text in texts], np.arange(len(texts))
    numbers: dict[str | int, int] = {}
    keys = (group.strip() if text.strip() else "" for text, group in zip(texts, groups, strict=True))
    owners = [numbers.setdefault(key or row, len(numbers)) for row, key in enumerate(keys)]
    lines: list[list[str]] = [[] for _ in numbers]
    for owner, text in zip(owners, texts, strict=True):
        lines[owner].append(romanise(text))
    return ["\n".join(group) for group in lines], np.array(owners, int)


def _fit(readable: list[str], texts: Sequence[str], options: ClusterOptions) -> Fit:
    if options.method == "paper":
        from dialectmt.clustering.paper.method import fit_paper

        return fit_paper(readable, options.wanted, options.threshold, options, options.seed)
    from dialectmt.clustering.default.method import fit_default

    unspaced = sum(map(is_japanese, texts)) > _MOSTLY_JAPANESE * sum(bool(text.strip()) for text in texts)
    return fit_default(readable, options.wanted, unspaced, options.seed)


def _margins(fit: Fit) -> Floats:
    own = np.arange(len(fit.clusters)), fit.clusters
    others = fit.scores.copy()
    others[own] = fit.scores.min(axis=1)
    margins: Floats = fit.scores[own] - others.max(axis=1)
    return margins


def _numbers_by_size(fit: Fit, rows: Ints) -> Ints:
    sizes = np.bincount(fit.clusters, rows, fit.scores.shape[1])
    if not sizes.all():
        log.warning("Only %d of the %d clusters drew any text.", np.count_nonzero(sizes), len(sizes))
    return np.argsort(np.argsort(-sizes, kind="stable"))[fit.clusters] + 1
