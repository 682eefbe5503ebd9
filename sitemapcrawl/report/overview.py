"""One line for each site and audit in a state."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from sitemapcrawl.audit import catalogue  # noqa: F401 - importing it declares the checks
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import location, runs
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.options import SITEMAP
from sitemapcrawl.options.values import without_password
from sitemapcrawl.report.judgement import by_severity
from sitemapcrawl.report.status import span
from sitemapcrawl.wording import counted, table_lines


def read_overview(state: str | None, max_age: float | None, now: float) -> Iterator[dict[str, Any]]:
    """What `--json` prints."""
    if not (names := location.ledger_names(state)):
        raise JobError(f"There is no run in {without_password(state or str(location.state_folder(None)))}.")
    for name in names:
        line = {
            "url": name,
            "kind": name.rpartition("_")[2],
            "result": None,
            "age": None,
            "listed": None,
            "findings": None,
        }
        with closing(location.connect(state, name)) as db:
            try:
                location.upgrade(db)
                line |= db.transact(partial(_latest, db, now), write=False)
            except JobError as error:
                line["result"] = str(error)
        age: Any = line["age"]
        yield line | {"stale": None if max_age is None or line["kind"] != SITEMAP else age is None or age > max_age}


def _latest(db: Database, now: float) -> dict[str, Any]:
    if not location.format_of(db) or not (recent := runs.recent(db, 1)):
        return {}
    last, published = recent[0], runs.last_published(db)
    line = {
        "url": last.options["url"],
        "result": "unfinished" if last.state == runs.CRAWLING else last.summary["result"],
    }
    if published:
        line |= {"age": max(0, int(now) - runs.last_full_publication(published)), "listed": published.summary["listed"]}
        line["findings"] = by_severity(published.summary["findings"]) if "findings" in published.summary else None
    return line


def overview_lines(lines: list[dict[str, Any]]) -> Iterator[str]:
    rows = [("site", "kind", "last run", "last success", "listed", "findings")]
    for line in lines:
        age = "never" if line["age"] is None else f"{span(line['age'])} ago" + " (stale)" * bool(line["stale"])
        found = ", ".join(counted(count, severity) for severity, count in (line["findings"] or {}).items())
        listed = "" if line["listed"] is None else f"{line['listed']:,}"
        rows.append((line["url"], line["kind"], line["result"] or "none", age, listed, found))
    return table_lines(rows, "<<<<><")
