"""The id of each path."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import filterfalse

from sqlalchemy import func, select

from sitemapcrawl.ledger.database import AnyRow, Database, among, within
from sitemapcrawl.ledger.schema import urls

SLOTS = 1 << 21  # 24 MB, which holds nearly all of a million paths
PROBES = 4
MOST_RECENT = 50_000

_look_up = select(urls.c.path, urls.c.id).where(among(urls.c.path, "paths"))
_highest = select(func.coalesce(func.max(urls.c.id), 0))


def highest_id(db: Database) -> int:
    return int(db.execute(_highest).scalar_one())


def ids_of(db: Database, paths: Collection[str]) -> dict[str, int]:
    """Of those that the ledger knows."""
    return dict(db.execute(_look_up, paths=paths).all()) if paths else {}


def paths_of(db: Database, ids: Collection[int]) -> dict[int, str]:
    return dict(db.execute(select(urls.c.id, urls.c.path).where(among(urls.c.id)), ids=ids).all())


def all_paths(db: Database, focus: Collection[int] | None = None) -> Iterator[AnyRow]:
    return db.stream(select(urls.c.id, urls.c.path).where(within(urls.c.id, focus)).order_by(urls.c.id))


class Ids:
    """Gives out ids. A fixed table from hash to id spares most look-ups, at an eighth of the size of a dict."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._hashes = array("q", [0]) * (SLOTS + PROBES)
        self._ids = array("I", [0]) * (SLOTS + PROBES)
        self._recent: dict[str, int] = {}
        db.on_rollback.append(self._forget)

    def release(self) -> None:
        """Gives the memory back, once nothing more is to be fetched."""
        self._db.on_rollback.remove(self._forget)
        del self._hashes, self._ids, self._recent

    def intern_links(self, paths: Iterable[str], found_in: int) -> tuple[Mapping[str, int], dict[int, str]]:
        """As `intern`, for paths of which most repeat from page to page. The mapping holds others too."""
        if len(self._recent) > MOST_RECENT:
            self._recent.clear()
        found, new = self.intern(dict.fromkeys(filterfalse(self._recent.__contains__, paths)), found_in)
        self._recent |= found
        return self._recent, new

    def intern(self, paths: Collection[str], found_in: int = 0) -> tuple[dict[str, int], dict[int, str]]:
        """The ids of all these distinct paths, and the paths that were new, which count as found in that run."""
        hashes, ids = self._hashes, self._ids
        found: dict[str, int] = {}
        missing = []
        for path in paths:
            code = hash(path)
            slot = code & (SLOTS - 1)
            if hashes[slot] != code:
                near = hashes[slot : slot + PROBES]
                if code not in near:
                    missing.append(path)
                    continue
                slot += near.index(code)
            found[path] = ids[slot]
        if not missing:
            return found, {}

        found |= ids_of(self._db, missing)
        new = dict(enumerate((path for path in missing if path not in found), highest_id(self._db) + 1))
        self._db.put(urls, ("id", "path", "found_in"), [(id, path, found_in) for id, path in new.items()])
        found.update(zip(new.values(), new, strict=True))
        for path in missing:
            slot = hash(path) & (SLOTS - 1)
            if hashes[slot] and 0 in (near := hashes[slot : slot + PROBES]):
                slot += near.index(0)
            hashes[slot], ids[slot] = hash(path), found[path]
        return found, new

    def _forget(self) -> None:
        self._recent.clear()
        self._hashes = array("q", [0]) * (SLOTS + PROBES)
