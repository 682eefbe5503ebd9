"""The verdicts of the last settling, kept for `why`."""

from array import array
from collections.abc import Mapping

from sqlalchemy import select

from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.links import pack, unpack
from sitemapcrawl.ledger.schema import verdicts


def store(db: Database, arrays: Mapping[str, "array[int]"]) -> None:
    for name, numbers in arrays.items():
        db.put(verdicts, ("name", "data"), [(name, pack(numbers))])


def load(db: Database, name: str, kind: str) -> "array[int]":
    return unpack(db.execute(select(verdicts.c.data).where(verdicts.c.name == name)).scalar() or b"", kind)
