"""The findings of the last two audits, so that one can be compared with the other."""

from collections.abc import Collection, Iterable, Iterator

from sqlalchemy import ColumnElement, delete, exists, func, insert, literal, select, update

from sitemapcrawl.ledger.database import AnyRow, Database, among
from sitemapcrawl.ledger.schema import findings
from sitemapcrawl.protocol.finding import Finding

_FIELDS = ("url", "source", "detail", "line", "check_name")
_other = findings.alias()
_was_found = findings.c.is_carried.is_(None)


def _absent_from(run: int | None) -> ColumnElement[bool]:
    return ~exists().where(_other.c.run == run, _other.c.key == findings.c.key)


def add(db: Database, run: int, keyed: Iterable[tuple[int, Finding]]) -> None:
    """Of findings with one key, the first stands."""
    db.put(findings, ("run", "key", *_FIELDS, "links"), [(run, key, *each) for key, each in keyed], overwrite=False)


def withdraw(db: Database, run: int, check: str, source: str, origin: str) -> None:
    these = (findings.c.run == run, findings.c.check_name == check, findings.c.source == source)
    db.execute(delete(findings).where(*these, findings.c.url.startswith(f"{origin}/", autoescape=True)))


def forget(db: Database, run: int, keys: Collection[int]) -> None:
    db.execute(delete(findings).where(findings.c.run == run, among(findings.c.key)), ids=keys)


def present(db: Database, run: int, keys: Collection[int]) -> set[int]:
    query = select(findings.c.key).where(findings.c.run == run, among(findings.c.key))
    return set(db.execute(query, ids=keys).scalars())


def keep_only(db: Database, *runs: int) -> None:
    db.execute(delete(findings).where(findings.c.run.not_in(runs)))


def urls_of(db: Database, run: int, checks: Collection[str]) -> Iterator[AnyRow]:
    query = select(findings.c.key, findings.c.check_name, findings.c.url)
    return db.stream(query.where(findings.c.run == run, findings.c.check_name.in_(checks)))


def mute(db: Database, run: int, keys: Collection[int], reason: str) -> None:
    db.execute(update(findings).where(findings.c.run == run, among(findings.c.key)).values(muted=reason), ids=keys)


def missing_from(db: Database, previous: int, run: int) -> Iterator[AnyRow]:
    columns = (findings.c[name] for name in ("key", "check_name", "url", "source", "line"))
    return db.stream(select(*columns).where(findings.c.run == previous, _absent_from(run)))


def carry(db: Database, previous: int, run: int, keys: Collection[int]) -> None:
    names = ("key", *_FIELDS, "links", "muted")
    rows = select(literal(run), literal(1), *(findings.c[name] for name in names))
    rows = rows.where(findings.c.run == previous, among(findings.c.key))
    db.execute(insert(findings).from_select(["run", "is_carried", *names], rows), ids=keys)


def counts(db: Database, run: int, *, absent_from: int | None = None, carried: bool | None = False) -> dict[str, int]:
    """By check, without those that are muted. With `absent_from`, only of those that the other run lacks."""
    query = select(findings.c.check_name, func.count()).where(findings.c.run == run, findings.c.muted.is_(None))
    query = query.where(_absent_from(absent_from)) if absent_from else query
    query = query if carried is None else query.where(~_was_found if carried else _was_found)
    return dict(db.execute(query.group_by(findings.c.check_name)).all())


def count_muted(db: Database, run: int) -> int:
    query = select(func.count(findings.c.muted)).where(findings.c.run == run, _was_found)
    return int(db.execute(query).scalar_one())


def of_check(
    db: Database, run: int, check: str, other_run: int | None, *, only_lacking: bool = False
) -> Iterator[AnyRow]:
    """With whether the other run lacks each. Those with the most links come first."""
    links, lacking = func.coalesce(findings.c.links, 0).label("links"), _absent_from(other_run)
    query = select(*(findings.c[name] for name in (*_FIELDS, "muted", "is_carried")), links, lacking.label("lacking"))
    query = query.where(findings.c.run == run, findings.c.check_name == check, *[lacking] * only_lacking)
    return db.stream(query.order_by(links.desc(), findings.c.url, findings.c.key))


def checks_of(db: Database, run: int) -> set[str]:
    return set(db.execute(select(findings.c.check_name).where(findings.c.run == run).distinct()).scalars())
