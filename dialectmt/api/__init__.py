"""A Python function for each command, with the same keys. `dialectmt` exports them, and the command line calls them."""
