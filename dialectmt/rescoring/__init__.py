"""Chooses among the network's hypotheses with what counting can tell: known words, and which follow which."""
