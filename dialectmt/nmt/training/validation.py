"""How well the network does on dev while it trains."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from dialectmt.nmt.engine import Engine
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.training import lanes

SAMPLES = 5


class Validation(NamedTuple):
    scores: dict[str, float]  # loss per token, and CER and chunk accuracy in percent
    samples: list[tuple[str, str, str]]  # source, output, reference


def validate(engine: Engine, sentences: Sequence[Sentence]) -> Validation:
    tasks: list[Callable[[], Any]] = [partial(engine.translate, sentences, beam=1), partial(engine.score, sentences)]
    translations, likelihoods = lanes.run(tasks)
    scores, samples = compare(sentences, translations.best)
    tokens = sum(len(target) + 1 for sentence in sentences for target in sentence.targets if target is not None)
    return Validation({"loss": float(-likelihoods.sum()) / tokens, **scores}, samples)


def compare(sentences: Sequence[Sentence], translations: Sequence[str]) -> Validation:
    outputs = iter(translations)
    edits = characters = right = chunks = 0
    samples = []
    for sentence in sentences:
        found = zip(islice(outputs, len(sentence.chunks)), sentence.targets, strict=True)
        pairs = [(text, target) for text, target in found if target is not None]
        output, reference = (" ".join(side) for side in zip(*pairs, strict=True))
        # Without spaces, so that a word which the aligner gave to the neighbouring chunk is no error.
        edits += Levenshtein.distance(output.replace(" ", ""), reference.replace(" ", ""))
        characters += len(reference.replace(" ", ""))
        right += sum(text == target for text, target in pairs)
        chunks += len(pairs)
        samples.append((" ".join(sentence.chunks), output, reference))
    scores = {
        "cer": 100 * edits / max(characters, 1),
        "chunk_accuracy": 100 * right / chunks,
    }
    return Validation(scores, samples[:: len(samples) // SAMPLES + 1])
