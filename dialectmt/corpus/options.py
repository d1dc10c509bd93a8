"""The keys that say how to read a user's files."""

from dataclasses import dataclass


@dataclass
class ReadOptions:
    """Every key is optional: the usual encodings, headers and tier names are recognised without them."""

    encoding: str | None = None
    dialect_column: str | None = None
    text_column: str | None = None
    standard_column: str | None = None
    split_column: str | None = None
    speaker_column: str | None = None
    group_by: str = "site"
    tiers: str | None = None
    dialect_columns: str | None = None
    standard_file: str | None = None
    marks: str = "auto"
