"""What makes a cluster: the sound correspondences and words that are common inside it and rare outside."""

from dataclasses import dataclass

import numpy as np

from dialectmt.dialectometry.answers import Answers
from dialectmt.dialectometry.correspondences import Correspondence, find_correspondences, rate_table, reference_form
from dialectmt.ragged import Floats, Ints, Mask

PER_KIND = 4
_EXAMPLES = 3
# Chances that a dialect must have had before its rate of a correspondence is half believed.
_HALF_TRUST = 3


@dataclass(frozen=True)
class Feature:
    cluster: int
    kind: str  # "sound" or "word"
    label: str
    inside: float  # mean rate among the cluster's dialects
    outside: float
    rates: Floats  # per dialect; NaN without evidence
    examples: list[str]


def characteristic_features(answers: Answers, clusters: Ints) -> list[Feature]:
    """`clusters` has one number for each of `answers.names`."""
    if len(set(clusters)) < 2 or not answers.items:
        return []
    correspondences = find_correspondences(answers)
    changed, chances = rate_table(correspondences, len(clusters))
    sound_rates = np.divide(changed, chances, out=np.full_like(changed, np.nan), where=chances > 0)
    words = [(item, column) for item in answers.items for column in range(len(item.forms))]
    word_rates = np.hstack([np.where(item.answered[:, None], item.shares, np.nan) for item in answers.items]).T

    word_trust = np.repeat(
        [answers.trust(item) for item in answers.items], [len(i.forms) for i in answers.items], axis=0
    )
    # Keeping the standard's word says less about a cluster than having one of its own.
    interest = np.array([0.5 if item.forms[column] == item.name else 1 for item, column in words])

    features = []
    for cluster in range(clusters.max() + 1):
        members = clusters == cluster
        inside, outside, scores = _contrast(sound_rates, chances / (chances + _HALF_TRUST), members)
        # What a cluster lacks marks it too, but less than what it has.
        scores = np.maximum(scores, -scores / 2)
        for best in _best(scores)[:PER_KIND]:
            found, has = correspondences[best], inside[best] > outside[best]
            label = found.label if has else f"no {found.label}"
            examples = _examples(answers, found, members if has else ~members)
            features.append(Feature(cluster, "sound", label, inside[best], outside[best], sound_rates[best], examples))

        inside, outside, scores = _contrast(word_rates, word_trust, members)
        best_of_item: dict[str, int] = {}
        for best in _best(scores * interest):
            best_of_item.setdefault(words[best][0].name, best)
        for best in list(best_of_item.values())[:PER_KIND]:
            item, column = words[best]
            elsewhere = item.shares[~members].sum(axis=0) * (np.arange(len(item.forms)) != column)
            rivals = [item.forms[rival] for rival in _best(elsewhere)[:_EXAMPLES]]
            label = f"{item.forms[column]} ‘{item.name}’"
            features.append(Feature(cluster, "word", label, inside[best], outside[best], word_rates[best], rivals))
    return features


def _contrast(rates: Floats, trust: Floats, members: Mask) -> tuple[Floats, Floats, Floats]:
    """Mean rates inside and outside, and their difference, discounted for scatter and for thin evidence."""
    means, variances, coverage = [], [], []
    for side in (members, ~members):
        values, weights = np.nan_to_num(rates[:, side]), trust[:, side]
        total = weights.sum(axis=1).clip(min=1e-9)
        means.append((values * weights).sum(axis=1) / total)
        variances.append(((values - means[-1][:, None]) ** 2 * weights).sum(axis=1) / total)
        coverage.append(weights.mean(axis=1))
    scatter = np.sqrt(variances[0] + variances[1])
    return means[0], means[1], (means[0] - means[1]) * coverage[0] * np.sqrt(coverage[1]) / (scatter + 0.3)


def _best(scores: Floats) -> list[int]:
    return [int(index) for index in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 1e-9)]]


def _examples(answers: Answers, correspondence: Correspondence, speakers: Mask) -> list[str]:
    users = [np.count_nonzero(answers.items[item].counts[speakers, form]) for item, form in correspondence.cases]
    examples: dict[int, str] = {}
    for index, column in (correspondence.cases[best] for best in _best(np.array(users, dtype=float))):
        item = answers.items[index]
        examples.setdefault(index, f"{reference_form(item, answers.from_speech)} → {item.forms[column]}")
    return list(dict.fromkeys(examples.values()))[:_EXAMPLES]
