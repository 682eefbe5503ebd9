"""Which shard each entry is in. An entry keeps its shard, so that a small change touches few files."""

from array import array
from dataclasses import dataclass

from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.ledger import entries
from sitemapcrawl.ledger.database import Database, in_batches
from sitemapcrawl.ledger.entries import Shard


@dataclass(slots=True)
class Room:
    urls: int
    bytes: int

    def take(self, size: int) -> bool:
        if self.urls < 1 or self.bytes < size:
            return False
        self.urls -= 1
        self.bytes -= size
        return True


def place_entries(db: Database, layout: Layout) -> dict[Shard, bool]:
    """Returns all the shards, and whether entries were moved into or out of each."""
    shards: dict[Shard, bool] = {}
    rooms: dict[str, dict[int, Room]] = {}
    unplaced = set()
    for section, shard, count, size in entries.loads(db):
        room = Room(layout.most_urls(section), layout.most_bytes(section))
        if shard is None:
            unplaced.add(section)
            continue
        shards[section, shard] = count > room.urls or size > room.bytes
        if not shards[section, shard]:
            room = Room(room.urls - count, room.bytes - size)
        else:  # its entries have grown, or the limits have shrunk
            _move(
                db, array("I", (id for id, size in entries.sizes_in(db, section, shard) if not room.take(size))), None
            )
            unplaced.add(section)
        rooms.setdefault(section, {})[shard] = room
    for section in unplaced:
        shards |= {(section, shard): True for shard in _fill(db, layout, section, rooms.get(section, {}))}
    return shards


def _fill(db: Database, layout: Layout, section: str, rooms: dict[int, Room]) -> list[int]:
    """Puts the entries that have no shard, in the order of their URLs, wherever there is room. Returns where."""
    newcomers: dict[int, array[int]] = {}
    most_urls, most_bytes = layout.most_urls(section), layout.most_bytes(section)
    shard, room = 0, Room(0, 0)
    for id, size in entries.sizes_in(db, section, None):
        if size > most_bytes:
            raise JobError(f"`max_bytes` is too small: one entry alone takes {size:,} bytes, besides the file's head.")
        while not room.take(size):
            shard += 1
            room = rooms.get(shard) or Room(most_urls, most_bytes)
            newcomers[shard] = array("I")
        newcomers[shard].append(id)
    for shard, ids in newcomers.items():
        _move(db, ids, shard)
    return [shard for shard, ids in newcomers.items() if ids]


def _move(db: Database, ids: "array[int]", shard: int | None) -> None:
    for batch in in_batches(sorted(ids)):
        entries.move(db, batch, shard)
