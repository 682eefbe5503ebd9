"""Large sites and slow servers."""

import re
from pathlib import Path
from statistics import median

from benchmarks.measure import Measurement, command, crawl, expect, listed, row
from benchmarks.servers import generated_shop
from benchmarks.shop import path
from benchmarks.speed import PAGES, ours

MILLION = 1_000_000
LATENCY, CONCURRENCY = 0.1, 32


def million(work: Path) -> None:
    """Every job and command on a million pages from a generating server, and on a tenth of that."""
    with generated_shop(PAGES) as url:
        rate = median(ours(url, work) for _ in range(3))
    small, large = (_every_job(size, work / str(size)) for size in (MILLION // 10, MILLION))
    row("", f"{MILLION // 10:,} pages", f"{MILLION:,} pages", "times as long")
    for name, run in large.items():
        row(name, _cost(small[name]), _cost(run), f"{run.seconds / small[name].seconds:.1f}")
    large_rate = MILLION / large["first run"].seconds
    row("pages a second, in the first run", f"{large_rate:,.0f}", f"{large_rate / rate:.2f} of that on {PAGES:,} pages")
    row("settling and export, in the first run", re.search(r"([\d.]+ s) settling", large["first run"].output)[1])
    ledger = next((work / str(MILLION) / "state").glob("*_sitemap.sqlite")).stat().st_size
    row("ledger", f"{ledger / MILLION:.0f} bytes a page")


def _cost(run: Measurement) -> str:
    return f"{run.seconds:.{2 if run.seconds < 2 else 0}f} s, {run.megabytes:.0f} MB"


def _every_job(size: int, home: Path) -> dict[str, Measurement]:
    runs = {}
    with generated_shop(size, sitemaps=home / "out") as url:
        page, state = url + path(size - 1)[1:], ("--state", home / "state")
        for name, options in {
            "first run": {},
            "re-crawl": {},
            "`only` on one page": {"only": page},
            "the same with `report`": {"only": page, "report": home / "report"},
        }.items():
            runs[name] = crawl(url, home, **options)
            expect(listed(home), size, "listed")
        runs["`validate`"] = command("validate", url + "sitemap.xml")
        expect(f"Read {size:,} URLs" in runs["`validate`"].output, True, runs["`validate`"].output)
        runs["`why`"], runs["`status`"] = command("why", page, *state), command("status", url, *state)
        audit = runs["audit, with its report"] = crawl(url, home / "audit", "audit", fail_on="warning")
    expect(f"cover {size:,} of {size:,}" in audit.output, True, audit.output)
    return runs


def latency(work: Path) -> None:
    """With 100 ms of latency and concurrency=32, the share that is reached of the 320 pages a second possible."""
    with generated_shop(PAGES, LATENCY) as url:
        rate = ours(url, work, concurrency=CONCURRENCY)
    row("pages a second", f"{rate:.0f}", f"{rate * LATENCY / CONCURRENCY:.1%} of what is possible")
