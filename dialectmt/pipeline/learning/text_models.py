"""Learns the parts of a model that only count: word usage, spelling, chunk boundaries and identification."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from dialectmt.clustering.identifier import Identifier
from dialectmt.corpus.alignment.pairs import EMPTY
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.prepare import AlignedPair, Prepared
from dialectmt.nmt.sentences import Sentence
from dialectmt.pipeline.learning.material import Material
from dialectmt.pipeline.model import DIALECTS, side_of
from dialectmt.ragged import Arrays, under
from dialectmt.rescoring.usage import count_usage
from dialectmt.text.boundaries import BoundaryModel
from dialectmt.text.speller import Speller


def learn_usage(sentences: Sequence[Sentence]) -> Arrays:
    sides = defaultdict(list)
    for sentence in sentences:
        sides[side_of(sentence.target_label)].append(sentence.targets)
    return {key: array for side, targets in sides.items() for key, array in under(side, count_usage(targets)).items()}


def learn_spelling(material: Material) -> dict[str, Any]:
    pairs = material.prepared.split("train") + material.glossary
    sides = {STANDARD: [one.standard for one in pairs] + material.standard, DIALECTS: [one.text for one in pairs]}
    lines = {
        side: [[word for words in line.words for word in words] for line in found if line.words]
        for side, found in sides.items()
    }
    return {side: Speller.learn(found).to_json() for side, found in lines.items() if found}


def learn_boundaries(prepared: Prepared) -> dict[str, Any]:
    lines = defaultdict(list)
    for aligned in prepared.split("train"):
        for label, side in ((aligned.pair.dialect, aligned.text), (STANDARD, aligned.standard)):
            if prepared.settings.styles[label].phonetic:
                lines[label].append([chunk for chunk in side.for_network() if chunk != EMPTY])
    return {label: BoundaryModel.learn(found).to_json() for label, found in lines.items()}


def learn_identifier(pairs: Sequence[AlignedPair], seed: int) -> Identifier:
    texts = [aligned.pair.text for aligned in pairs] + [aligned.pair.standard for aligned in pairs]
    return Identifier.fit(texts, [aligned.pair.dialect for aligned in pairs] + [STANDARD] * len(pairs), seed)
