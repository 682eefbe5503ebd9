"""Recent runs, for a person or a monitor."""

from collections.abc import Iterator
from typing import Any

from sitemapcrawl.ledger import runs
from sitemapcrawl.ledger.database import AnyRow, Database
from sitemapcrawl.web.dates import DAY, w3c
from sitemapcrawl.wording import counted, table_lines

COUNTS = ("listed", "added", "changed", "removed")
HEADINGS = ("run", "started (UTC)", "result", "took", *COUNTS)


def read_status(db: Database, count: int, max_age: float | None, now: float) -> dict[str, Any]:
    """What `--json` prints."""
    published = runs.last_published(db)
    age = max(0, int(now) - published.progressed) if published else None
    full_age = max(0, int(now) - runs.last_full_publication(published)) if published else None
    return {
        "sitemap": published.summary["sitemap"] if published else None,
        "published": w3c(published.progressed) if published else None,
        "age": age,
        "full_age": full_age,
        "stale": None if max_age is None else full_age is None or full_age > max_age,
        "runs": [_described(run) for run in runs.recent(db, count)],
    }


def _described(run: AnyRow) -> dict[str, Any]:
    summary, has_ended = run.summary or {}, run.state != runs.CRAWLING
    return {
        "id": run.id,
        "result": summary["result"] if has_ended else "unfinished",
        "started": w3c(run.started),
        "ended": w3c(run.progressed) if has_ended else None,
        "seconds": run.progressed - run.started,
        "only": bool(run.options.get("only")),
        "done": run.recorded,
        **{name: summary.get(name) for name in COUNTS},
        "message": summary.get("message"),
    }


def span(seconds: float) -> str:
    for size, unit in ((DAY, "d"), (3600, "h"), (60, "min")):
        if seconds >= 2 * size:
            return f"{round(seconds / size, 1):g} {unit}"
    return f"{seconds:g} s"


def status_lines(status: dict[str, Any]) -> Iterator[str]:
    if status["published"]:
        yield f"{status['sitemap']} was last published {span(status['age'])} ago, at {status['published']}."
        if status["full_age"] > status["age"]:
            yield f"The last run without `only` published {span(status['full_age'])} ago."
    else:
        yield "No run has published a sitemap yet."
    rows = [HEADINGS, *map(_cells, status["runs"])]
    for line, run in zip(table_lines(rows, "><<>>>>>"), [None, *status["runs"]], strict=True):
        yield line
        if run and (remark := _remark(run)):
            yield f"     {remark}"


def _cells(run: dict[str, Any]) -> tuple[str, ...]:
    started, result = run["started"][:16].replace("T", " "), run["result"] + " (only)" * run["only"]
    counts = ("" if run[name] is None else f"{run[name]:,}" for name in COUNTS)
    return (str(run["id"]), started, result, span(run["seconds"]) if run["ended"] else "", *counts)


def _remark(run: dict[str, Any]) -> str | None:
    message: str | None = run["message"]
    if run["ended"]:
        return message
    # A run that was killed leaves no word, and trying its lock could turn away one that is just starting.
    state = f"It last stopped with: {message}" if message else "It is running, or was killed."
    return f"{counted(run['done'], 'URL')} done. {state}"
