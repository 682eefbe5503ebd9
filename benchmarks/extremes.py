"""Inputs that are extreme in one way, each at two sizes, to show that time grows no faster than they do."""

from collections.abc import Iterable
from itertools import islice, product
from pathlib import Path

import pycountry

from benchmarks.measure import crawl, expect, listed, row
from benchmarks.servers import nginx
from tests.website import words_of

PAGES = 2_000


def _write(root: Path, pages: dict[str, str]) -> Path:
    root.mkdir()
    for name, markup in pages.items():
        (root / name).write_text(markup if name.endswith(".txt") else f"{markup}<main>{words_of(name)}</main>")
    return root


def _links(names: Iterable[str]) -> str:
    return "".join(f'<a href="/{name}">more</a>' for name in names)


def _rules(count: int) -> dict[str, str]:
    pages = {f"{number}.html": "" for number in range(PAGES)}
    rules = (
        f"Disallow: /{'*' * (number % 2)}{words_of(str(number))[:20].replace(' ', '-')}\n" for number in range(count)
    )
    return pages | {"index.html": _links(pages), "robots.txt": "User-agent: *\n" + "".join(rules)}


def _alternates(count: int) -> dict[str, str]:
    regions = (country.alpha_2 for country in pycountry.countries)
    codes, pages = list(islice(map("-".join, product(("en", "fr"), regions)), count)), {}
    for group in range(900 // count):
        head = "".join(f'<link rel="alternate" hreflang="{code}" href="/{group}-{code}.html">' for code in codes)
        pages |= {f"{group}-{code}.html": head for code in codes}
    return pages | {"index.html": _links(pages)}


def _broken_links(count: int) -> dict[str, str]:
    pages = {f"{page}.html": _links(f"gone/{page}/{number}" for number in range(100)) for page in range(count // 100)}
    return pages | {"index.html": _links(pages)}


def extremes(work: Path) -> None:
    """A long robots.txt, many alternates on each page, and an audit of many broken links."""
    for name, make, sizes, spider in (
        ("rules in robots.txt, on 2,000 pages", _rules, (2_500, 25_000), "sitemap"),
        ("alternates on each of 900 pages", _alternates, (30, 300), "sitemap"),
        ("broken links, audited", _broken_links, (20_000, 200_000), "audit"),
    ):
        for size in sizes:
            pages, home = make(size), work / f"{size}-{spider}"
            with nginx(_write(work / f"site-{size}-{spider}", pages), work) as url:
                run = crawl(url, home, spider)
            if spider == "audit":
                expect(f"{size:,}  warning  broken-link" in run.output, True, run.output)
            else:
                expect(listed(home), sum(name.endswith(".html") for name in pages), "listed")
            row(f"{size:,} {name}", f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB")
