"""Tables for the terminal."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from dialectmt.files import write_lines


def print_table(header: Sequence[str], rows: Sequence[Mapping[str, object]]) -> None:
    """Names to the left and the rest to the right. No cell is ever wrapped or cut, so the output can be parsed."""
    table = [header, *([_cell(name, row.get(name, "")) for name in header] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    lines = []
    for name, *cells in table:
        padded = [" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths[1:], strict=True)]
        lines.append("  ".join([name + " " * (widths[0] - cell_len(name)), *padded]).rstrip())
    write_lines("-", lines)


def _cell(column: str, value: object) -> str:
    digits = 3 if column.endswith("_p") else 2
    return f"{value:.{digits}f}" if isinstance(value, float) else str(value)
