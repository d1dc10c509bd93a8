"""The notation of the built-in tables."""


def pairs(table: str) -> dict[str, str]:
    """`key:value` entries, separated by white space."""
    return {key: value for key, _, value in (entry.partition(":") for entry in table.split())}


def word_set(table: str) -> frozenset[str]:
    return frozenset(table.split())
