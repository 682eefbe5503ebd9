"""Later runs over a site that is already in the ledger."""

import shutil
from pathlib import Path
from statistics import median

from benchmarks.measure import crawl, expect, lastmods, row
from benchmarks.servers import BUILT, nginx, write_page, write_shop
from benchmarks.shop import path
from benchmarks.speed import PAGES


def _bytes_sent(log: Path) -> int:
    sent = sum(map(int, log.read_text().split()))
    log.write_text("")
    return sent


def recrawl(work: Path) -> None:
    """A second run over the unchanged shop, then one after a redeployment in which 1% of the pages were edited."""
    root, log, home = write_shop(work / "shop", PAGES), work / "access.log", work / "home"
    with nginx(root, work, log=log) as url:
        pairs = []
        for _ in range(2):
            shutil.rmtree(home, ignore_errors=True)
            pairs.append([(crawl(url, home).seconds, _bytes_sent(log)) for _ in ("first", "second")])
        before = lastmods(home)
        expect(len(before), PAGES, "listed")
        edited = range(0, PAGES, 100)
        for number in range(PAGES):  # every file gets a new date and ETag
            write_page(root, number, PAGES, BUILT + 86_400, edition=" revised" * (number in edited))
        crawl(url, home)
    moved = {page for page, date in lastmods(home).items() if date != before[page]}
    expect(moved, {url + path(number)[1:] for number in edited}, "pages with a new lastmod")
    row("second run, times as fast as the first", f"{median(first[0] / second[0] for first, second in pairs):.2f}")
    row("its bytes, of the first's", f"{pairs[-1][1][1] / pairs[-1][0][1]:.2%}")
    row("pages edited, and pages with a new lastmod", len(edited), len(moved))
