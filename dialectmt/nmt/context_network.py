"""The default network: reads a sentence once, then decodes all of its chunks side by side.

There is no input feeding and no packed sequence, so that each LSTM layer is one fused call.
"""

import torch
from torch import Tensor, nn

from dialectmt.nmt.batches import Chunks, Text
from dialectmt.nmt.hint_reader import SIZE as HINT_SIZE
from dialectmt.nmt.hint_reader import HintReader
from dialectmt.nmt.lanes import side_by_side
from dialectmt.nmt.network import Decoded, Network, Tensors, attend
from dialectmt.nmt.noise import dropped, uniform
from dialectmt.nmt.settings import LABEL_ORDERS, ModelSettings
from dialectmt.nmt.vocabulary import PAD, START, UNKNOWN, Vocabulary

LABEL_SIZE = 32
POSITIONS = 24  # places further into a chunk share one vector


class ContextNetwork(Network):
    def __init__(self, settings: ModelSettings, vocabulary: Vocabulary) -> None:
        super().__init__()
        size, hidden = settings.embedding_size, settings.hidden_size
        self.dropout, self.masking = settings.dropout or 0.0, settings.masking or 0.0
        self.first_label = len(vocabulary)
        self.label_count = sum(map(len, LABEL_ORDERS.get(settings.label_order, LABEL_ORDERS["d"])))
        labels_size = self.label_count * LABEL_SIZE

        self.token_embedding = nn.Embedding(len(vocabulary), size)
        self.label_embedding = nn.Embedding(len(vocabulary.labels), LABEL_SIZE)
        self.label_as_token = nn.Linear(LABEL_SIZE, size)
        self.mark = nn.Parameter(torch.randn(size))
        inputs = [size + labels_size] + [hidden] * (settings.layers - 1)
        self.forward_layers = nn.ModuleList(nn.LSTM(width, hidden // 2) for width in inputs)
        self.backward_layers = nn.ModuleList(nn.LSTM(width, hidden // 2) for width in inputs)

        self.position_from_start = nn.Embedding(POSITIONS, hidden)
        self.position_from_end = nn.Embedding(POSITIONS, hidden)
        self.bridge = nn.Linear(2 * hidden, hidden)
        self.target_embedding = nn.Embedding(len(vocabulary), size)
        self.decoder = nn.LSTM(size + labels_size, hidden, batch_first=True)
        self.hint_reader = HintReader(len(vocabulary)) if settings.lexicon else None
        self.hint_dropout = settings.hint_dropout
        self.query = nn.Linear(hidden, hidden + HINT_SIZE)
        self.combine = nn.Linear(2 * hidden + HINT_SIZE * settings.lexicon, hidden)
        self.generator = nn.Linear(hidden, len(vocabulary))
        never = torch.zeros(len(vocabulary)).index_fill(0, torch.tensor([PAD, START]), -1e9)
        self.never = nn.Buffer(never, persistent=False)
        for table in (self.label_embedding, self.position_from_start, self.position_from_end):
            nn.init.normal_(table.weight, std=0.05)

    def encode(self, text: Text) -> Tensors:
        tokens = text.tokens  # [time, windows]
        if self.training and self.masking:
            # Also teaches the network to copy characters that it does not know.
            hidden = (uniform(tokens.shape, tokens.device) < self.masking) & (tokens < self.first_label)
            tokens = tokens.masked_fill(hidden, UNKNOWN)
        table = torch.cat([self.token_embedding.weight, self.label_as_token(self.label_embedding.weight)])
        labels = self.label_embedding(text.labels).flatten(1)  # [windows, labels]
        states = nn.functional.embedding(tokens, table) + text.marks[..., None] * self.mark
        states = torch.cat([self._drop(states, 0), labels.expand(len(tokens), -1, -1)], -1)

        # Each window is reversed within its own length, so padding stays behind the text in both directions.
        times, columns = (torch.arange(size, device=tokens.device) for size in tokens.shape)
        before_end = text.lengths - 1 - times[:, None]
        mirrored = (torch.where(before_end >= 0, before_end, times[:, None]) * len(columns) + columns).flatten()

        def mirror(sequence: Tensor) -> Tensor:
            return sequence.flatten(0, 1).index_select(0, mirrored).view_as(sequence)

        def read(forward: nn.Module, backward: nn.Module, below: Tensor) -> Tensor:
            directions = [lambda inputs: forward(inputs)[0], lambda inputs: mirror(backward(mirror(inputs))[0])]
            return torch.cat([*side_by_side(nn.ModuleList([forward, backward]), directions, below)], -1)

        for forward, backward in zip(self.forward_layers, self.backward_layers, strict=True):
            states = self._drop(read(forward, backward, states), 0)
        return states.flatten(0, 1), labels

    def start(self, encoded: Tensors, chunks: Chunks) -> tuple[Tensors, Tensors]:
        states, labels = encoded
        count, slots = chunks.places.shape
        steps = torch.arange(slots, device=states.device) - self.label_count
        from_start = (steps + self.label_count).clamp(max=POSITIONS - 1)
        from_end = (chunks.lengths[:, None] - steps).clamp(0, POSITIONS - 1)
        keys = states.index_select(0, chunks.places.flatten()).view(count, slots, -1)
        last = keys[torch.arange(count, device=keys.device), self.label_count + chunks.lengths]
        ends = torch.cat([keys[:, self.label_count], last], -1)
        keys = keys + self.position_from_start(from_start) + self.position_from_end(from_end)
        cell = self.bridge(ends)
        memory: Tensors = keys, chunks.padding, chunks.copies, labels[chunks.windows]
        state: Tensors = cell.tanh(), cell
        if self.hint_reader:
            with torch.autocast(keys.device.type, enabled=False):
                memory += chunks.hints, self.hint_reader.describe(chunks.hint_features)
            followed = chunks.hints[..., 0] != PAD
            if self.training:
                followed &= uniform((count, 1), keys.device) >= self.hint_dropout
            state += followed, torch.zeros_like(chunks.lengths)
        return memory, state

    def decode(self, memory: Tensors, state: Tensors, previous: Tensor) -> Decoded:
        keys, padding, copies, labels, *hints = memory
        steps = previous.shape[1]
        inputs = torch.cat([self._drop(self.target_embedding(previous), 1), labels[:, None].expand(-1, steps, -1)], -1)
        outputs, (hidden, cell) = self.decoder(inputs, (state[0][None], state[1][None]))
        queries, hint_queries = self.query(outputs).float().split([keys.shape[-1], HINT_SIZE], -1)
        attention, context = attend(queries, keys, keys, padding)
        evidence = [self._drop(outputs, 1), context.to(outputs.dtype)]
        after: Tensors = hidden[0], cell[0]
        if self.hint_reader:
            hinted, weights, said, followed = self.hint_reader(hint_queries, previous, *hints, *state[2:])
            evidence.append(said.to(outputs.dtype))
            after += followed, state[3] + steps
        logits = self.generator(self._drop(self.combine(torch.cat(evidence, -1)).tanh(), 1)).float()

        # Gates mix generating with copying. The logits of PAD and START, which are never written, serve as the gates.
        # Attention on a label cannot be copied, so it counts as generating.
        copied = logits[..., PAD, None].sigmoid() * attention * (copies != PAD)[:, None]
        generated = (logits + self.never).softmax(-1) * (1 - copied.sum(-1, keepdim=True)).clamp(min=1e-6)
        probabilities = generated.scatter_add(2, copies[:, None].expand(-1, steps, -1), copied)
        if self.hint_reader:
            weights = weights * logits[..., START, None].sigmoid()
            probabilities = (probabilities * (1 - weights.sum(-1, keepdim=True)).clamp(min=1e-6)).scatter_add(
                2, hinted, weights
            )
        return Decoded((probabilities + 1e-12).log(), attention, after)

    def _drop(self, sequence: Tensor, time_axis: int) -> Tensor:
        """Dropout with one mask for all steps: drawing a mask per step would cost a CPU as much as the LSTM does."""
        if not (self.training and self.dropout):
            return sequence
        shape = [1 if axis == time_axis else size for axis, size in enumerate(sequence.shape)]
        return dropped(sequence, self.dropout, shape)
