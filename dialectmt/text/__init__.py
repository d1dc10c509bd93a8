"""Japanese text: normalising, readings, bunsetsu, romaji and spelling."""
