"""Tables for the terminal."""

from collections.abc import Sequence

from rich.cells import cell_len

from dialectmt.files import write_lines


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Names to the left and the rest to the right. No cell is ever wrapped or cut, so the output can be parsed."""
    table = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    lines = []
    for name, *cells in table:
        padded = [" " * (width - cell_len(cell)) + cell for cell, width in zip(cells, widths[1:], strict=True)]
        lines.append("  ".join([name + " " * (widths[0] - cell_len(name)), *padded]))
    write_lines("-", lines)
