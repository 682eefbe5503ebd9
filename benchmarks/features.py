"""What the extensions cost, and what more workers give."""

from pathlib import Path

from benchmarks.measure import row
from benchmarks.servers import nginx, write_shop
from benchmarks.speed import PAGES, has_spider_rs, in_turns, ours, spider_rs
from tests.postgresql import running_postgresql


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
        if has_spider_rs():
            contenders["spider-rs"] = lambda: spider_rs(url)
        rates = in_turns(contenders)
    for name, rate in rates.items():
        row(name, f"{rate:,.0f} pages a second", f"{rate / rates['one process, one core']:.2f}")
