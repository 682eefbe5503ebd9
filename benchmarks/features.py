"""What the extensions cost, what more workers give, and what Scrapyd adds."""

import time
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.measure import expect, listed, row
from benchmarks.servers import nginx, write_shop
from benchmarks.speed import PAGES, in_turns, ours
from tests.postgresql import running_postgresql
from tests.scrapyd import running_scrapyd


def extensions(work: Path) -> None:
    """The shop with three images and two languages a page, and a video on every tenth."""
    with nginx(write_shop(work / "shop", PAGES, media=True), work) as url:
        rates = in_turns(
            {
                "none": lambda: ours(url, work, hreflang=False),
                "all": lambda: ours(url, work, images=True, videos=True),
            }
        )
    row("with no extension", f"{rates['none']:,.0f} pages a second")
    row("images, videos and hreflang", f"{rates['all']:,.0f}", f"{rates['none'] / rates['all'] - 1:.0%} more time")


def workers(work: Path) -> None:
    """Two workers on two cores against one process held to one, on SQLite and on PostgreSQL."""
    with nginx(write_shop(work / "shop", PAGES), work) as url, running_postgresql() as server:
        contenders = {
            "one process, one core": lambda: ours(url, work, one_core=True),
            "workers=2": lambda: ours(url, work, workers=2),
            "PostgreSQL, one process": lambda: ours(url, work, state=server.new_database()),
            "PostgreSQL, workers=2": lambda: ours(url, work, state=server.new_database(), workers=2),
        }
        rates = in_turns(contenders)
    for name, rate in rates.items():
        row(name, f"{rate:,.0f} pages a second", f"{rate / rates['one process, one core']:.2f}")


def scrapyd(work: Path) -> None:
    """The shop as a Scrapyd job, from schedule.json to finished, against `scrapy crawl`."""
    with nginx(write_shop(work / "shop", PAGES), work) as url, running_scrapyd(work) as server:

        def job() -> float:
            home, began = Path(mkdtemp(dir=work)), time.perf_counter()
            server.finish(server.schedule(url=url, out=home / "out", state=home / "state", concurrency=32))
            seconds = time.perf_counter() - began
            expect(listed(home), PAGES, "listed")
            return PAGES / seconds

        rates = in_turns({"scrapy crawl": lambda: ours(url, work), "Scrapyd": job})
    for name, rate in rates.items():
        row(name, f"{rate:,.0f} pages a second", f"{rate / rates['scrapy crawl']:.2f}")
