"""Writing the result of each lease."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from sitemapcrawl.content.regions import pack
from sitemapcrawl.items import Page
from sitemapcrawl.ledger.database import Database, among
from sitemapcrawl.ledger.schema import pages
from sitemapcrawl.outcomes import Outcome

LONGEST_TEXT = 300

_ATTEMPT = ("id", "run", "fetched", "outcome", "status", "failure", "failed_runs", "failing_since", "resting")
_these = among(pages.c.id)
_confirm = (
    update(pages)
    .where(_these)
    .values(run=bindparam("number"), fetched=bindparam("now"), outcome=int(Outcome.OK), status=200)
    .values(failure=None, failed_runs=0, failing_since=None, resting=None)
)
_carry_over = update(pages).where(_these).values(run=bindparam("number"))
_failures = select(pages.c.id, pages.c.run, pages.c.failed_runs, pages.c.failing_since).where(_these)


class Observation(NamedTuple):
    """A row of `pages`, for a conclusive response."""

    id: int
    run: int
    fetched: int | None
    outcome: int
    status: int
    detail: str | None
    reader: int | None
    etag: str | None
    last_modified: str | None
    header_date: str | None
    declared_date: str | None
    flags: int
    expires: int | None
    target: int | None
    outside_target: str | None
    published_date: str | None
    regions: bytes | None
    response_hash: int | None
    hash_version: int
    content_hash: int | None
    fingerprint: int | None
    word_hash: int | None
    name_hash: int | None
    variant_hash: int | None
    title: str | None
    extras: str | None
    failure: None = None
    failed_runs: int = 0
    failing_since: None = None
    resting: None = None


def store_responses(
    db: Database, run: int, now: int, reader: int, responses: Sequence[Page], ids: Mapping[str, int]
) -> None:
    db.put(pages, Observation._fields, [_observation(page, run, now, reader, ids) for page in responses])


def _observation(page: Page, run: int, now: int, reader: int, ids: Mapping[str, int]) -> Observation:
    target = ids.get(page.target or "")
    return Observation(
        id=page.lease.id,
        run=run,
        fetched=now if page.requested else None,
        outcome=int(page.outcome),
        status=page.status,
        detail=_storable(page.detail),
        reader=reader if page.requested else None,
        etag=page.etag,
        last_modified=page.last_modified,
        header_date=page.header_date,
        declared_date=page.declared_date,
        flags=page.flags,
        expires=page.expires,
        target=target,
        outside_target=None if target else page.target,
        published_date=page.published_date,
        regions=pack(page.regions.values()) or None,
        response_hash=page.response_hash if page.outcome is Outcome.OK else None,
        hash_version=page.hash_version,
        content_hash=page.content_hash,
        fingerprint=page.fingerprint,
        word_hash=page.word_hash,
        name_hash=page.name_hash,
        variant_hash=page.variant_hash,
        title=_storable(page.title),
        extras=json.dumps(page.extras) if page.extras else None,
    )


def _storable(text: str | None) -> str | None:
    return text and text[:LONGEST_TEXT].replace("\0", "")  # PostgreSQL's text holds no NUL


def store_failures(db: Database, run: int, now: int, failures: Sequence[Page]) -> None:
    """Leaves the facts of the last conclusive response as they are."""
    if not failures:
        return
    before = {id: rest for id, *rest in db.execute(_failures, ids=[page.lease.id for page in failures])}
    rows = []
    for page in failures:
        last_run, failed_runs, since = before.get(page.lease.id, (0, 0, None))
        failed_runs += last_run != run or not failed_runs
        rows.append(
            (
                page.lease.id,
                run,
                now,
                int(page.outcome),
                page.status,
                _storable(page.detail),
                failed_runs,
                since or now,
                None,
            )
        )
    db.put(pages, _ATTEMPT, rows)


def store_unchanged(db: Database, run: int, now: int, unchanged: Sequence[Page]) -> None:
    if confirmed := [page.lease.id for page in unchanged if page.requested]:
        db.execute(_confirm, ids=confirmed, number=run, now=now)
    if skipped := [page.lease.id for page in unchanged if not page.requested]:
        db.execute(_carry_over, ids=skipped, number=run)
