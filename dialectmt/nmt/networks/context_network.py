"""The default network: reads a run of chunks once, then decodes them all side by side.

There is no input feeding and no packed sequence, so that each LSTM layer is one fused call. It is written for
either backend: PyTorch trains it, and NumPy translates with it.
"""

from typing import Any

from dialectmt.nmt.encoding.batches import Chunks, Tensor, Text
from dialectmt.nmt.encoding.vocabulary import PAD, START, UNKNOWN, Vocabulary
from dialectmt.nmt.networks.hint_reader import SIZE as HINT_SIZE
from dialectmt.nmt.networks.hint_reader import HintReader
from dialectmt.nmt.networks.network import Backend, Decoded, Network, Tensors, attend
from dialectmt.nmt.settings import LABEL_ORDERS, ModelSettings

LABEL_SIZE = 32
POSITIONS = 24  # places further into a chunk share one vector
WAYS = "onward", "backward"


class ContextNetwork(Network):
    def __init__(self, settings: ModelSettings, vocabulary: Vocabulary, ops: Backend) -> None:
        super().__init__()
        self._ops, self._settings, self._first_label = ops, settings, len(vocabulary)
        self._label_count = sum(map(len, LABEL_ORDERS.get(settings.label_order, LABEL_ORDERS["d"])))
        self._hint_reader = HintReader(ops, len(vocabulary)) if settings.lexicon else None
        size, hidden = settings.sizes
        widths = [size] + [hidden] * (settings.layers - 1)
        self.layers: Any = ops.Layers(
            token_embedding=ops.Embedding(len(vocabulary), size),
            label_embedding=ops.Embedding(len(vocabulary.labels), LABEL_SIZE, 0.05),
            label_as_token=ops.Linear(LABEL_SIZE, size),
            **({"labels_as_input": ops.Linear(self._label_count * LABEL_SIZE, 2 * size)} if self._label_count else {}),
            mark=ops.Embedding(1, size),
            **{f"{way}_{depth}": ops.LSTM(width, hidden // 2) for depth, width in enumerate(widths) for way in WAYS},
            position_from_start=ops.Embedding(POSITIONS, hidden, 0.05),
            position_from_end=ops.Embedding(POSITIONS, hidden, 0.05),
            bridge=ops.Linear(2 * hidden, hidden),
            target_embedding=ops.Embedding(len(vocabulary), size),
            decoder=ops.LSTM(size, hidden),
            query=ops.Linear(hidden, hidden + HINT_SIZE),
            combine=ops.Linear(2 * hidden + HINT_SIZE * settings.lexicon, hidden),
            generator=ops.Linear(hidden, len(vocabulary)),
            **({"hints": self._hint_reader.layers} if self._hint_reader else {}),
        )

    def label_table(self) -> Tensor:
        return self.layers.label_embedding.weight

    def encode(self, text: Text) -> Tensors:
        ops, xp, layers, tokens = self._ops, self._ops.xp, self.layers, text.tokens  # [time, windows]
        if self.training and self._settings.masking:
            # Also teaches the network to copy characters that it does not know.
            hidden = (ops.uniform(tokens.shape, tokens.device) < self._settings.masking) & (tokens < self._first_label)
            tokens = xp.where(hidden, UNKNOWN, tokens)
        table = xp.concatenate([layers.token_embedding.weight, layers.label_as_token(self.label_table())])
        states = ops.rows(xp.concatenate([table, table + layers.mark.weight]), tokens + len(table) * text.marks)
        states, for_decoder = self._drop(states, 0), xp.zeros_like(states[0])
        if self._label_count:  # the labels are also added to every input, of the encoder and of the decoder
            labels = layers.labels_as_input(layers.label_embedding(text.labels).reshape(tokens.shape[1], -1))
            states, for_decoder = states + labels[:, : states.shape[-1]], labels[:, states.shape[-1] :]

        # Each window is reversed within its own length, so padding stays behind the text in both directions.
        times, columns = (xp.arange(size, device=tokens.device) for size in tokens.shape)
        before_end = text.lengths - 1 - times[:, None]
        mirrored = xp.where(before_end >= 0, before_end, times[:, None]) * len(columns) + columns

        def mirror(sequence: Tensor) -> Tensor:
            return ops.rows(sequence.reshape(-1, sequence.shape[-1]), mirrored)

        def read(onward: Any, backward: Any, below: Tensor) -> Tensor:
            ways = [
                lambda inputs: ops.states(onward, inputs, text.lengths),
                lambda inputs: mirror(ops.states(backward, mirror(inputs), text.lengths)),
            ]
            return xp.concatenate([*ops.side_by_side(ops.Layers(onward=onward, backward=backward), ways, below)], -1)

        for depth in range(self._settings.layers):
            states = self._drop(
                read(getattr(layers, f"onward_{depth}"), getattr(layers, f"backward_{depth}"), states), 0
            )
        return states.reshape(-1, states.shape[-1]), for_decoder

    def start(self, encoded: Tensors, chunks: Chunks) -> tuple[Tensors, Tensors]:
        ops, xp, layers, (states, labels) = self._ops, self._ops.xp, self.layers, encoded
        rows, slots = (xp.arange(size, device=states.device) for size in chunks.places.shape)
        keys, first = ops.rows(states, chunks.places), self._label_count
        cell = layers.bridge(xp.concatenate([keys[:, first], keys[rows, first + chunks.lengths]], -1))
        keys = keys + layers.position_from_end((first + chunks.lengths[:, None] - slots).clip(0, POSITIONS - 1))
        keys += layers.position_from_start(slots.clip(max=POSITIONS - 1))
        memory: Tensors = keys, chunks.padding, chunks.copies, ops.rows(labels, chunks.windows)
        state: Tensors = xp.tanh(cell), cell
        if self._hint_reader:
            hints, (followed, position) = self._hint_reader.start(chunks)
            if self.training:
                followed &= ops.uniform((len(rows), 1), keys.device) >= self._settings.hint_dropout
            memory, state = memory + hints, (*state, followed, position)
        return memory, state

    def decode(self, memory: Tensors, state: Tensors, previous: Tensor) -> Decoded:
        ops, xp, layers, (keys, padding, copies, labels) = self._ops, self._ops.xp, self.layers, memory[:4]
        inputs = self._drop(layers.target_embedding(previous.T), 0) + labels
        outputs, (hidden, cell) = layers.decoder(inputs, (state[0][None], state[1][None]))
        outputs = outputs.swapaxes(0, 1)  # [chunks, steps, hidden]
        queries = ops.float32(layers.query(outputs))
        attention, context = attend(ops, queries[..., :-HINT_SIZE], keys, keys, padding)
        evidence = [self._drop(outputs, 1), context]
        after: Tensors = hidden[0], cell[0]
        if self._hint_reader:
            hints = self._hint_reader.read(memory[4:], state[2:], previous, queries[..., -HINT_SIZE:])
            (hinted, weights, said), following = hints
            evidence, after = [*evidence, said], after + following
        logits = ops.float32(layers.generator(self._drop(xp.tanh(layers.combine(xp.concatenate(evidence, -1))), 1)))

        # Gates mix generating with copying. The logits of PAD and START, which are never written, serve as the gates.
        # Attention on a label cannot be copied, so it counts as generating.
        copied = ops.sigmoid(logits[..., PAD, None]) * attention * (copies != PAD)[:, None]
        tokens = xp.arange(self._first_label, device=logits.device)
        generated = ops.softmax(xp.where((tokens == PAD) | (tokens == START), -1e9, logits))
        probabilities = self._mix_in(generated, copies[:, None], copied)
        if self._hint_reader:
            probabilities = self._mix_in(probabilities, hinted, weights * ops.sigmoid(logits[..., START, None]))
        return Decoded(xp.log(probabilities + 1e-12), attention, after)

    def _mix_in(self, probabilities: Tensor, tokens: Tensor, shares: Tensor) -> Tensor:
        return self._ops.added(probabilities * (1 - self._ops.total(shares)).clip(min=1e-6), tokens, shares)

    def _drop(self, sequence: Tensor, time_axis: int) -> Tensor:
        """Dropout with one mask for all steps: drawing a mask per step would cost a CPU as much as the LSTM does."""
        if not (self.training and self._settings.dropout):
            return sequence
        shape = [1 if axis == time_axis else size for axis, size in enumerate(sequence.shape)]
        return self._ops.dropped(sequence, self._settings.dropout, shape)
