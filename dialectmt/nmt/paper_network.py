"""The network of Abe et al. (2018): stacked LSTMs, general attention and input feeding, on one chunk at a time."""

import torch
from torch import Tensor, nn

from dialectmt.nmt.batches import Chunks, Text
from dialectmt.nmt.network import Decoded, Network, Tensors, attend
from dialectmt.nmt.settings import ModelSettings
from dialectmt.nmt.vocabulary import Vocabulary


class PaperNetwork(Network):
    def __init__(self, settings: ModelSettings, vocabulary: Vocabulary) -> None:
        super().__init__()
        size, hidden, layers = settings.embedding_size, settings.hidden_size, settings.layers
        dropout = settings.dropout or 0.0
        self.token_embedding = nn.Embedding(len(vocabulary), size)
        self.label_embedding = nn.Embedding(len(vocabulary.labels), size)
        self.mark = nn.Parameter(torch.empty(size))
        self.encoder = nn.LSTM(
            size,
            hidden // 2 if settings.bidirectional else hidden,
            layers,
            dropout=dropout if layers > 1 else 0.0,
            bidirectional=settings.bidirectional,
        )
        self.target_embedding = nn.Embedding(len(vocabulary), size)
        self.decoder = nn.ModuleList(nn.LSTMCell(hidden if layer else size + hidden, hidden) for layer in range(layers))
        self.key = nn.Linear(hidden, hidden, bias=False)
        self.combine = nn.Linear(2 * hidden, hidden, bias=False)
        self.generator = nn.Linear(hidden, len(vocabulary))
        self.drop = nn.Dropout(dropout)
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -0.1, 0.1)

    def encode(self, text: Text) -> Tensors:
        table = torch.cat([self.token_embedding.weight, self.label_embedding.weight])
        inputs = nn.functional.embedding(text.tokens, table) + text.marks[..., None] * self.mark
        # Windows of one length go through together: the final states are then exact without slow packed sequences.
        columns, outputs, finals = [], [], []
        for length in text.lengths.unique().tolist():
            columns.append((text.lengths == length).nonzero()[:, 0])
            output, final = self.encoder(inputs[:length, columns[-1]])
            outputs.append(nn.functional.pad(output, (0, 0, 0, 0, 0, len(inputs) - length)))
            finals.append(torch.stack(final).permute(2, 0, 1, 3).reshape(len(columns[-1]), 2, len(self.decoder), -1))
        order = torch.cat(columns).argsort()
        return torch.cat(outputs, 1)[:, order].flatten(0, 1), torch.cat(finals)[order]

    def start(self, encoded: Tensors, chunks: Chunks) -> tuple[Tensors, Tensors]:
        states, finals = encoded
        values = states.index_select(0, chunks.places.flatten()).view(*chunks.places.shape, -1)
        hidden, cell = finals[chunks.windows].unbind(1)  # each [chunks, layers, hidden]
        return (self.key(values), values, chunks.padding), (hidden, cell, torch.zeros_like(hidden[:, 0]))

    def decode(self, memory: Tensors, state: Tensors, previous: Tensor) -> Decoded:
        keys, values, padding = memory
        hidden, cell, fed = list(state[0].unbind(1)), list(state[1].unbind(1)), state[2]
        outputs, weights = [], []
        for embedded in self.target_embedding(previous).unbind(1):
            inputs = torch.cat([embedded, fed], -1)
            for layer, lstm in enumerate(self.decoder):
                hidden[layer], cell[layer] = lstm(self.drop(inputs) if layer else inputs, (hidden[layer], cell[layer]))
                inputs = hidden[layer]
            attention, context = attend(inputs[:, None], keys, values, padding)
            fed = self.drop(self.combine(torch.cat([context[:, 0], inputs], -1)).tanh())
            weights.append(attention)
            outputs.append(fed)
        log_probabilities = self.generator(torch.stack(outputs, 1)).float().log_softmax(-1)
        return Decoded(log_probabilities, torch.cat(weights, 1), (torch.stack(hidden, 1), torch.stack(cell, 1), fed))
