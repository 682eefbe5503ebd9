"""Sets of URL ids as one byte for each id, 0 or 1. A million are combined in a millisecond."""

from collections.abc import Container, Iterator


def mask_of(outcomes: bytes | bytearray, wanted: Container[int]) -> bytearray:
    return bytearray(outcomes.translate(bytes(number in wanted for number in range(256))))


def without(mask: bytes | bytearray, other: bytes | bytearray) -> bytes:
    """Both must have the same length."""
    return (int.from_bytes(mask) & ~int.from_bytes(other)).to_bytes(len(mask))


def ids_in(values: bytes | bytearray, wanted: int = 1) -> Iterator[int]:
    at = 0  # which is no id
    while (at := values.find(wanted, at + 1)) > 0:
        yield at
