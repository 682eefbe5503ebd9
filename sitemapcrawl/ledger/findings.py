"""The findings of the last two audits, so that one can be compared with the other."""

from collections.abc import Iterable, Iterator

from sqlalchemy import ColumnElement, delete, exists, func, select

from sitemapcrawl.ledger.database import AnyRow, Database, in_batches
from sitemapcrawl.ledger.schema import findings
from sitemapcrawl.protocol.finding import Finding

_COLUMNS = ("run", "key", "url", "source", "detail", "line", "check_name")
_other = findings.alias()


def _absent_from(run: int | None) -> ColumnElement[bool]:
    return ~exists().where(_other.c.run == run, _other.c.key == findings.c.key)


def add(db: Database, run: int, keyed: Iterable[tuple[int, Finding]]) -> None:
    """Of findings with one key, the first stands."""
    for batch in in_batches(keyed):
        db.put(findings, _COLUMNS, [(run, key, *finding) for key, finding in batch], overwrite=False)


def keep_only(db: Database, *runs: int) -> None:
    db.execute(delete(findings).where(findings.c.run.not_in(runs)))


def counts(db: Database, run: int, *, absent_from: int | None = None) -> dict[str, int]:
    """By check. With `absent_from`, only of those that the other run lacks."""
    query = select(findings.c.check_name, func.count()).where(findings.c.run == run).group_by(findings.c.check_name)
    return dict(db.execute(query.where(_absent_from(absent_from)) if absent_from else query).all())


def of_check(db: Database, run: int, check: str, other_run: int | None, limit: int | None = None) -> Iterator[AnyRow]:
    """A Finding's fields, and whether the other run lacks it. Those that it lacks come first."""
    lacking = _absent_from(other_run).label("lacking")
    query = select(*(findings.c[name] for name in _COLUMNS[2:]), lacking)
    query = query.where(findings.c.run == run, findings.c.check_name == check)
    return db.stream(query.order_by(lacking.desc(), findings.c.url, findings.c.key).limit(limit))
