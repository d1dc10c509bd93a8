"""Weighs the evidence for each hypothesis, and picks the one with the fewest expected errors."""

from dataclasses import dataclass, field

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from dialectmt.errors import UserError
from dialectmt.nmt.lookup.found import Found
from dialectmt.nmt.sentences import Hypothesis
from dialectmt.ragged import Floats, Ints
from dialectmt.rescoring.choices import Choices, Knowledge

PRIOR = 5.0  # how firmly the weights are held at "trust the network", which matters when dev is small
SHARPNESS = 2.5  # nats per wrong character: a hypothesis near the reference counts as partly right
# In doubt, the fewest errors come from saying little. A bonus per character keeps the output this full.
FULLNESS, BONUSES = 0.92, np.arange(0, 0.65, 0.05)


@dataclass
class Rescorer:
    """For one direction. Without weights it follows the network."""

    knowledge: Knowledge
    weights: list[float] = field(default_factory=list)
    length_bonus: float = 0.0

    def rescore(self, found: Found, chunks: Ints, standardness: Floats) -> None:
        """Puts each chunk's choice first. Its hypotheses share out anew the probability that they had together."""
        choices = Choices(found, chunks, standardness, self.knowledge)
        if not (choices.texts and self.weights):
            return
        features = choices.features()
        if features.shape[1] != len(self.weights):
            raise UserError("The model is damaged: its rescoring weights do not fit. Copy it again, or train it anew.")
        beliefs = choices.softmax(features @ self.weights)
        order = _ranked(choices, choices.expected_edits(beliefs), self.length_bonus).tolist()
        scores = np.log(beliefs * choices.total(np.exp(choices.log_probabilities)).clip(max=1) + 1e-30).tolist()
        ranked = [Hypothesis(choices.texts[row], scores[row]) for row in order]
        for chunk, start, size in zip(
            choices.chunks.tolist(), choices.starts.tolist(), choices.sizes.tolist(), strict=True
        ):
            found.record(chunk, ranked[start : start + size])

    def fit(self, found: Found, chunks: Ints, standardness: Floats) -> None:
        """Learns from the network's hypotheses for sentences that it was not trained on."""
        from scipy.optimize import minimize

        choices = Choices(found, chunks, standardness, self.knowledge)
        if not choices.texts:
            return
        references = [target for sentence in found.candidates.sentences for target in sentence.targets]
        targets = np.array(references, object)[choices.chunks][choices.owners]
        edits = cpdist([target or "" for target in targets], choices.texts, scorer=Levenshtein.distance)
        merits = choices.softmax(-SHARPNESS * edits * np.array([target is not None for target in targets])) + 1e-30
        features = choices.features()
        scales = np.sqrt((features**2).mean(0)) + 1e-3
        features, trusting = features / scales, np.eye(len(scales))[0] * scales

        def loss(weights: Floats) -> tuple[float, Floats]:
            beliefs = choices.softmax(features @ weights)
            expected, away = choices.total(beliefs * merits), weights - trusting
            gradient = (beliefs - beliefs * merits / expected) @ features
            return PRIOR * away @ away - np.log(expected[choices.starts]).sum(), gradient + 2 * PRIOR * away

        weights = minimize(loss, trusting, jac=True, method="L-BFGS-B").x
        self.weights = (weights / scales).round(5).tolist()

        risks = choices.expected_edits(choices.softmax(features @ weights))
        same_way = np.flatnonzero(found.candidates.into_standard == found.candidates.into_standard[chunks[0]])
        wanted = FULLNESS * sum(len(references[chunk] or "") for chunk in same_way)
        settled = sum(len(found.best[chunk]) for chunk in same_way) - choices.lengths[choices.starts].sum()
        for bonus in BONUSES:
            self.length_bonus = round(float(bonus), 2)
            if settled + choices.lengths[_ranked(choices, risks, bonus)[choices.starts]].sum() >= wanted:
                break


def _ranked(choices: Choices, risks: Floats, bonus: float) -> Ints:
    return np.lexsort((risks - bonus * choices.lengths, choices.owners))
