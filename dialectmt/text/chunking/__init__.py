"""Rules that group morphemes into bunsetsu."""
