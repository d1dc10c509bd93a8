# The paper's network at a size and with an optimiser that suit a CPU.
network: paper
label_order: auto
embedding_size: 64
hidden_size: 256
layers: 1
bidirectional: true
epochs: 5
batch_size: 128
optimizer: adamw
learning_rate: 0.003
schedule: linear
weight_decay: 0.0
gradient_norm: 5.0
dropout: 0.1
oversample: false
beam: 5
beam_margin: .inf
