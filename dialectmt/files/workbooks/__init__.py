"""Excel workbooks: reading one, writing a new one, and adding columns to the user's own."""
