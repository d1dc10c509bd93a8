# `schema` is the command's Config dataclass, which holds the keys, their types and their defaults.
defaults:
  - schema
  - model: paper_small
  - _self_
