"""The default method: self-trained clusters that follow words and sounds, and not topic or script."""
