# The fewest errors: an ensemble of larger context networks, which translate every chunk.
network: context
members: 4
hidden_size: 256
embedding_size: 96
effort: 1.0
shortcut: false
phrases: true
beam: 12
beam_margin: 7.0
