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
    # "site" or "prefecture": which is the dialect where a table has both.
    group_by: str = "site"
    # "DIALECT,STANDARD": the names of two ELAN tiers, with * as a wildcard.
    tiers: str | None = None
    # The headers of a table with one column per dialect, separated by commas.
    dialect_columns: str | None = None
    # The standard side of a text file, line by line.
    standard_file: str | None = None
    # "auto", "none", "cojads" or "furusato": whose transcription marks to strip.
    marks: str = "auto"
