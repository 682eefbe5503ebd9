"""Large sites and slow servers."""

import re
from pathlib import Path

from benchmarks.measure import command, crawl, expect, listed, row
from benchmarks.servers import generated_shop
from benchmarks.shop import path
from benchmarks.speed import PAGES, ours

MILLION = 1_000_000
LATENCY, CONCURRENCY = 0.1, 32


def million(work: Path) -> None:
    """A million pages from a generating server: rate, peak memory, settling time and the ledger's size."""
    with generated_shop(PAGES) as url:
        before = ours(url, work)
    with generated_shop(MILLION) as url:
        run = crawl(url, work)
    with generated_shop(PAGES) as small_url:
        small = (before + ours(small_url, work)) / 2
    expect(listed(work), MILLION, "listed")
    settling = float(re.search(r"of which ([\d.]+) s settling", run.output)[1])
    ledger = sum(file.stat().st_size for file in (work / "state").iterdir())
    row("pages a second, on 20,000 (before and after)", f"{small:,.0f}")
    row("pages a second, on 1,000,000", f"{MILLION / run.seconds:,.0f}", f"{MILLION / run.seconds / small:.2f} of that")
    row("peak memory", f"{run.megabytes:.0f} MB")
    row("settling and export", f"{settling:.0f} s", f"{settling / run.seconds:.1%} of the run")
    row("ledger", f"{ledger / MILLION:.0f} bytes a page")
    for name in ("why", "status"):
        row(name, f"{command(name, url + path(MILLION - 1)[1:], '--state', work / 'state').seconds:.2f} s")


def latency(work: Path) -> None:
    """With 100 ms of latency and concurrency=32, the share that is reached of the 320 pages a second possible."""
    with generated_shop(PAGES, LATENCY) as url:
        rate = ours(url, work, concurrency=CONCURRENCY)
    row("pages a second", f"{rate:.0f}", f"{rate * LATENCY / CONCURRENCY:.1%} of what is possible")
