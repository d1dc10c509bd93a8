# Abe et al. (2018): OpenNMT's defaults of that year, on one chunk at a time.
network: paper
label_order: auto
embedding_size: 500
hidden_size: 500
layers: 2
bidirectional: false
epochs: 20
batch_size: 64
optimizer: sgd
learning_rate: 1.0
schedule: halving
weight_decay: 0.0
gradient_norm: 5.0
dropout: 0.3
oversample: true
beam: 5
beam_margin: .inf
