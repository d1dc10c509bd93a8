"""One line on its way from the user's text to chunks and back."""
