"""How large an input may be. Each limit is far above real use and stops a broken file from filling the memory."""

from dialectmt.errors import UserError

LINE_CHARACTERS = 1_000_000
GZIP_BYTES = 250_000_000
XML_BYTES = 200_000_000
XML_DEPTH = 100
COLUMNS = 5_000
SHEET_ROWS = 1_048_576  # Excel's own
SHEET_CELLS = 20_000_000


def too_large(place: object, what: str, limit: int) -> UserError:
    return UserError(f"{place}: more than the limit of {limit:,} {what}. Check the file, or split it into parts.")
