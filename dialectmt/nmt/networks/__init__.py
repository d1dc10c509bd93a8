"""The two networks, and the array libraries that run them."""
