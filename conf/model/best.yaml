# The fewest errors: an ensemble of larger context models, trained for longer.
network: context
members: 4
hidden_size: 256
effort: 1.2
shortcut: false
phrases: true
beam: 12
beam_margin: 7.0
