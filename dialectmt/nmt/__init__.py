"""The neural translator. It sees chunks and labels only."""
