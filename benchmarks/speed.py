"""The 20,000-page shop and ten copies of the Python manual, against other crawlers."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.manuals import MANUALS
from benchmarks.measure import PROJECT, crawl, expect, listed, measure, mirror, row
from benchmarks.servers import nginx, write_shop

PAGES, STOCK_PAGES, ROUNDS = 20_000, 1_000, 5
HERE = PROJECT / "benchmarks"


def ours(url: str, work: Path, pages: int = PAGES, **options) -> float:
    home = Path(mkdtemp(dir=work))
    seconds = crawl(url, home, **options).seconds
    expect(listed(home), pages, "listed")
    return pages / seconds


def spider_rs(url: str, pages: int = PAGES) -> float:
    """It also counts URLs that are no pages, or are broken."""
    run = measure("node", HERE / "spider_rs.js", url)
    expect(pages <= int(run.output) <= pages * 1.02, True, f"spider-rs found {run.output.strip()}")
    return pages / run.seconds


def wget2(url: str, work: Path) -> float:
    with TemporaryDirectory(dir=work) as folder:
        run, saved = mirror(url, Path(folder), "--max-threads=16", "--reject=*.jpg")
    expect(len(saved), PAGES, "wget2 saved")
    return PAGES / run.seconds


def stock(work: Path) -> float:
    found = work / "stock.jsonl"
    with nginx(write_shop(work / "small", STOCK_PAGES), work) as url:
        settings = ("-sCONCURRENT_REQUESTS=32", "-sCONCURRENT_REQUESTS_PER_DOMAIN=32", "-sLOG_LEVEL=WARNING")
        spider = (sys.executable, "-m", "scrapy", "runspider", HERE / "stock_spider.py")
        run = measure(*spider, f"-aurl={url}", "-O", found, *settings, folder=work)
    expect(len(found.read_text().splitlines()), STOCK_PAGES, "the stock spider found")
    return STOCK_PAGES / run.seconds


def in_turns(contenders: dict[str, Callable[[], float]]) -> dict[str, float]:
    """The median of each. They take turns, so that a noisy minute hits all alike."""
    rounds = [{name: run() for name, run in contenders.items()} for _ in range(ROUNDS)]
    return {name: median(each[name] for each in rounds) for name in contenders}


def has_spider_rs() -> bool:
    probe = ["node", "-e", "require('@spider-rs/spider-rs')"]
    return bool(shutil.which("node")) and subprocess.run(probe, cwd=HERE, capture_output=True).returncode == 0


def speed(work: Path) -> None:
    """Pages a second on the shop: us, a stock CrawlSpider, spider-rs and wget2."""
    with nginx(write_shop(work / "shop", PAGES), work) as url:
        contenders = {"sitemapcrawl": lambda: ours(url, work), "workers=2": lambda: ours(url, work, workers=2)}
        if has_spider_rs():
            contenders["spider-rs"] = lambda: spider_rs(url)
        if shutil.which("wget2"):
            contenders["wget2"] = lambda: wget2(url, work)
        rates = in_turns(contenders)
    rates[f"stock CrawlSpider, on {STOCK_PAGES:,} pages"] = stock(work)
    row("crawler", "pages a second", "ours, as a multiple")
    for name, rate in rates.items():
        row(name, f"{rate:,.0f}", f"{rates['sitemapcrawl'] / rate:.2f}")


def write_manuals(root: Path) -> Path:
    """Each copy has titles of its own and no canonicals, so that all its pages are listed."""
    for copy in "abcdefghij":
        for source in MANUALS["python3.11-doc"].rglob("*.html"):
            target = root / copy / source.relative_to(MANUALS["python3.11-doc"])
            target.parent.mkdir(parents=True, exist_ok=True)
            markup = re.sub(rb'<link rel="canonical"[^>]*>', b"", source.read_bytes())
            target.write_bytes(markup.replace(b"<title>", b"<title>%s: " % copy.encode()))
    (root / "index.html").write_text("".join(f'<a href="{copy}/index.html">{copy}</a>' for copy in "abcdefghij"))
    return root


def markup(work: Path) -> None:
    """Pages a second on real markup: us and spider-rs."""
    with nginx(write_manuals(work / "manuals"), work) as url:
        crawl(url, work / "first")
        pages = listed(work / "first")
        expect(pages > 5_000, True, f"{pages} listed")
        contenders = {"sitemapcrawl": lambda: ours(url, work, pages)}
        contenders["workers=2"] = lambda: ours(url, work, pages, workers=2)
        if has_spider_rs():
            contenders["spider-rs"] = lambda: spider_rs(url, pages)
        rates = in_turns(contenders)
    row(f"crawler, on {pages:,} pages", "pages a second", "ours, as a multiple")
    for name, rate in rates.items():
        row(name, f"{rate:,.0f}", f"{rates['sitemapcrawl'] / rate:.2f}")
