"""What was stored of a listed page before a response replaced its words. It is kept until the run settles."""

from collections.abc import Collection, Iterator, Mapping

from sqlalchemy import case, delete, exists, func, insert, select, update

from sitemapcrawl.ledger.database import AnyRow, Database, among
from sitemapcrawl.ledger.schema import entries, former, history, links, pages, urls
from sitemapcrawl.outcomes import Outcome

_NAMES = list(pages.columns.keys())


def keep(db: Database, ids: Collection[int]) -> None:
    """Of a page that is known only from a sitemap of ours, it keeps a row with no facts."""
    if not ids:
        return
    rows = select(entries.c.id, *(pages.c[name] for name in _NAMES[1:]), links.c.targets)
    rows = rows.outerjoin_from(entries, pages, pages.c.id == entries.c.id).outerjoin(links, links.c.id == entries.c.id)
    is_known = pages.c.flags.is_not(None) | (entries.c.size > 0)
    rows = rows.where(among(entries.c.id), is_known, ~exists().where(former.c.id == entries.c.id))
    db.execute(insert(former).from_select([*_NAMES, "targets"], rows), ids=ids)


def sample(db: Database, count: int) -> list[bytes | None]:
    query = select(former.c.regions).order_by(former.c.word_hash).limit(count)
    return list(db.execute(query).scalars())


def comparisons(db: Database, run: int) -> Iterator[AnyRow]:
    """Each page as it is, and with `was_` before the names, as it was."""
    now = [pages.c[name] for name in ("id", "outcome", "flags", "regions", "fingerprint", "word_hash", "name_hash")]
    # What is stored may be the 404 of a night that was refused. The page as it was published then stands in.
    # Regions that were read in another way cannot be compared. The lowest bit only tells of rendering.
    alike = (
        case((each.c.hash_version // 2 == pages.c.hash_version // 2, each.c.regions)) for each in (former, history)
    )
    was = [
        func.coalesce(*alike).label("was_regions"),
        func.coalesce(former.c.word_hash, history.c.fingerprint).label("was_word_hash"),
        func.coalesce(former.c.name_hash, history.c.fingerprint).label("was_name_hash"),
    ]
    target, own = func.coalesce(urls.c.path, pages.c.outside_target).label("target"), urls.alias()
    failed_runs = func.coalesce(former.c.failed_runs, 0).label("failed_runs")
    query = select(*now, *was, own.c.path, target, failed_runs, former.c.failing_since)
    joined = former.join(pages, pages.c.id == former.c.id).outerjoin(urls, urls.c.id == pages.c.target)
    joined = joined.outerjoin(history, history.c.id == former.c.id).join(own, own.c.id == former.c.id)
    return db.stream(query.select_from(joined).where(pages.c.run == run, pages.c.failed_runs == 0))


def restore(db: Database, run: int, now: int, reasons: Mapping[int, str]) -> None:
    """Makes it as if these requests had failed."""
    rows = db.execute(select(former).where(among(former.c.id)), ids=reasons).mappings().all()
    restored = [
        {**row, "run": run, "fetched": now, "outcome": int(Outcome.PLACEHOLDER), "failure": reasons[row["id"]]}
        | {"failed_runs": (row["failed_runs"] or 0) + 1, "failing_since": row["failing_since"] or now}
        | {"status": row["status"] or 0}
        for row in rows
    ]
    db.put(pages, tuple(_NAMES), [tuple(row[name] for name in _NAMES) for row in restored])
    db.put(links, ("id", "targets"), [(row["id"], row["targets"] or b"") for row in rows])


def fail_new_pages(db: Database, run: int, now: int, word_hashes: Collection[int], reason: str) -> None:
    """Pages that are not listed, and show one of these notices."""
    unlisted = ~exists().where(entries.c.id == pages.c.id)
    showing = (among(pages.c.word_hash), pages.c.run == run, pages.c.outcome == int(Outcome.OK), unlisted)
    values = {
        "outcome": int(Outcome.PLACEHOLDER),
        "reader": None,
        "failure": reason,
        "failed_runs": 1,
        "failing_since": now,
    }
    db.execute(update(pages).where(*showing).values(values), ids=word_hashes)


def clear(db: Database) -> None:
    db.execute(delete(former))
