"""From a line to morphemes: masks that hide what MeCab gets wrong, and MeCab itself."""
