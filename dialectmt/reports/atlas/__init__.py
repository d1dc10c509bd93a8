"""The atlas as files: its page, figures and tables."""
