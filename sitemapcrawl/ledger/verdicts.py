"""The verdicts of the last settling, kept for `why`."""

from array import array
from collections.abc import Mapping

from sqlalchemy import func, select

from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.links import pack, unpack
from sitemapcrawl.ledger.schema import verdicts


def store(db: Database, arrays: Mapping[str, "array[int] | bytearray"]) -> None:
    for name, numbers in arrays.items():
        db.put(verdicts, ("name", "data"), [(name, pack(numbers) if isinstance(numbers, array) else bytes(numbers))])


def load(db: Database, name: str, kind: str, size: int | None = None) -> "array[int]":
    """With a size, it is cut or filled with zeros to that."""
    numbers = unpack(db.execute(select(verdicts.c.data).where(verdicts.c.name == name)).scalar() or b"", kind)
    if size is not None:
        del numbers[size:]
        numbers.frombytes(bytes(numbers.itemsize * (size - len(numbers))))
    return numbers


def length_of(db: Database, name: str) -> int:
    """In bytes."""
    return db.execute(select(func.length(verdicts.c.data)).where(verdicts.c.name == name)).scalar() or 0
