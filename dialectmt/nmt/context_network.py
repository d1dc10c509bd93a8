"""The default network: reads a sentence once, then decodes all of its chunks side by side.

There is no input feeding and no packed sequence, so that each LSTM layer is one fused call.
"""

import torch
from torch import Tensor, nn

from dialectmt.nmt.batches import Chunks, Text
from dialectmt.nmt.network import Decoded, Network, Tensors, attend
from dialectmt.nmt.settings import LABEL_ORDERS, ModelSettings
from dialectmt.nmt.vocabulary import PAD, UNKNOWN, Vocabulary

LABEL_SIZE = 32
POSITIONS = 24  # places further into a chunk share one vector


class ContextNetwork(Network):
    def __init__(self, settings: ModelSettings, vocabulary: Vocabulary) -> None:
        super().__init__()
        size, hidden = settings.embedding_size, settings.hidden_size
        self.dropout, self.masking = settings.dropout, settings.masking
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
        self.query = nn.Linear(hidden, hidden, bias=False)
        self.combine = nn.Linear(2 * hidden, hidden)
        self.generator = nn.Linear(hidden, len(vocabulary))
        for table in (self.label_embedding, self.position_from_start, self.position_from_end):
            nn.init.normal_(table.weight, std=0.05)

    def encode(self, text: Text) -> Tensors:
        tokens = text.tokens  # [time, windows]
        if self.training and self.masking:
            # Also teaches the network to copy characters that it does not know.
            hidden = (torch.rand(tokens.shape, device=tokens.device) < self.masking) & (tokens < self.first_label)
            tokens = tokens.masked_fill(hidden, UNKNOWN)
        table = torch.cat([self.token_embedding.weight, self.label_as_token(self.label_embedding.weight)])
        labels = self.label_embedding(text.labels).flatten(1)  # [windows, labels]
        states = nn.functional.embedding(tokens, table) + text.marks[..., None] * self.mark
        states = torch.cat([self._drop(states, 0), labels.expand(len(tokens), -1, -1)], -1)

        # Each window is reversed within its own length, so padding stays behind the text in both directions.
        times, lengths = torch.arange(len(tokens))[:, None], text.lengths
        mirrored = torch.where(times < lengths, lengths - 1 - times, times) * len(lengths) + torch.arange(len(lengths))
        mirrored = mirrored.flatten().to(tokens.device)

        def mirror(sequence: Tensor) -> Tensor:
            return sequence.flatten(0, 1).index_select(0, mirrored).view_as(sequence)

        for forward, backward in zip(self.forward_layers, self.backward_layers, strict=True):
            states = self._drop(torch.cat([forward(states)[0], mirror(backward(mirror(states))[0])], -1), 0)
        return states.flatten(0, 1), labels

    def start(self, encoded: Tensors, chunks: Chunks) -> tuple[Tensors, Tensors]:
        states, labels = encoded
        count, slots = chunks.places.shape
        steps = torch.arange(slots, device=states.device) - self.label_count
        from_start = (steps + self.label_count).clamp(max=POSITIONS - 1)
        from_end = (chunks.lengths[:, None] - steps).clamp(0, POSITIONS - 1)
        keys = states.index_select(0, chunks.places.flatten()).view(count, slots, -1)
        ends = torch.cat([keys[:, self.label_count], keys[torch.arange(count), self.label_count + chunks.lengths]], -1)
        keys = keys + self.position_from_start(from_start) + self.position_from_end(from_end)
        cell = self.bridge(ends)
        return (keys, chunks.padding, chunks.copies, labels[chunks.windows]), (cell.tanh(), cell)

    def decode(self, memory: Tensors, state: Tensors, previous: Tensor) -> Decoded:
        keys, padding, copies, labels = memory
        steps = previous.shape[1]
        inputs = torch.cat([self._drop(self.target_embedding(previous), 1), labels[:, None].expand(-1, steps, -1)], -1)
        outputs, (hidden, cell) = self.decoder(inputs, (state[0][None], state[1][None]))
        attention, context = attend(self.query(outputs), keys, keys, padding)
        combined = self.combine(torch.cat([self._drop(outputs, 1), context.to(outputs.dtype)], -1)).tanh()
        logits = self.generator(self._drop(combined, 1)).float()

        # A gate mixes generating with copying; the logit of PAD, which is never written, serves as that gate.
        # Attention on a label cannot be copied, so it counts as generating.
        gate, logits = logits.split([1, logits.shape[-1] - 1], -1)
        copied = gate.sigmoid() * attention * (copies != PAD)[:, None]
        generated = nn.functional.pad(logits.softmax(-1) * (1 - copied.sum(-1, keepdim=True)).clamp(min=1e-6), (1, 0))
        probabilities = generated.scatter_add(2, copies[:, None].expand(-1, steps, -1), copied)
        return Decoded((probabilities + 1e-12).log(), attention, (hidden[0], cell[0]))

    def _drop(self, sequence: Tensor, time_axis: int) -> Tensor:
        """Dropout with one mask for all steps: drawing a mask per step would cost a CPU as much as the LSTM does."""
        if not (self.training and self.dropout):
            return sequence
        shape = [1 if axis == time_axis else size for axis, size in enumerate(sequence.shape)]
        kept = torch.rand(shape, device=sequence.device) >= self.dropout
        return sequence * (kept.to(sequence.dtype) / (1 - self.dropout))
