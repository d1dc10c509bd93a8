"""Where the decoder looks while it writes given translations."""

from typing import NamedTuple

import numpy as np

from dialectmt.nmt.encoding.batches import Batch
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Floats
from dialectmt.text.kana import to_hiragana


class ChunkAttention(NamedTuple):
    inputs: list[tuple[str, bool]]  # in the order in which the encoder reads them, and whether each is a label
    outputs: list[str]
    weights: Floats  # [outputs and the end, inputs]; each row sums to 1


def attention_of(engine: Engine, sentence: Sentence) -> list[ChunkAttention]:
    """For each chunk, as it becomes its entry in `sentence.targets`. Of an ensemble, the members' mean."""
    data, split, found = engine.windows([sentence]), engine.vocabulary.split, {}
    labels = [((sentence.source_label, sentence.target_label)[role], True) for role in data.label_roles]

    def work(batch: Batch) -> None:
        members = [(member, member.encode(batch.text)) for member in engine.members]
        for numbers, chunks, previous, _ in batch.target_groups():
            opinions = [member.decode(*member.start(states, chunks), previous).attention for member, states in members]
            weights, places = np.mean(list(map(engine.ops.to_numpy, opinions)), 0), engine.ops.to_numpy(chunks.places)
            for row, number in enumerate(numbers.tolist()):
                tokens = split(to_hiragana(sentence.chunks[number])) + [sentence.separators[number]] * data.in_context
                inputs = labels + [(token, False) for token in tokens]
                order, outputs = places[row, : len(inputs)].argsort(), split(sentence.targets[number] or "")
                shown = weights[row, : len(outputs) + 1][:, order]
                found[number] = ChunkAttention([inputs[at] for at in order], outputs, shown)

    engine.run(work, data, np.arange(len(data)))
    return [found[number] for number in sorted(found)]
