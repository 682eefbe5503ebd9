"""Turns of phrase that messages share."""

from collections.abc import Iterator, Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def table_lines(rows: Sequence[Sequence[str]], sides: str) -> Iterator[str]:
    """`sides` has a < or a > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True)).rstrip()
