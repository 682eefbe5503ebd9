"""Sites of other shapes than the shop, each at two sizes, to show that time grows no faster than the input."""

from collections.abc import Callable
from pathlib import Path

import trustme

from benchmarks.measure import command, crawl, expect, listed, row
from benchmarks.servers import nginx, write_shop

HANDBOOK = Path("/usr/share/doc/debian-handbook/html")


def _write(root: Path, size: int, links_of: Callable[[int], range]) -> Path:
    root.mkdir()
    for number in range(size):
        words = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        links = "".join(f'<a href="/{each}.html">more</a>' for each in links_of(number) if each < size)
        (root / (f"{number}.html" if number else "index.html")).write_text(f"<main>Page {words}</main>{links}")
    return root


def _time(name: str, root: Path, work: Path, pages: int | None, **server) -> None:
    with nginx(root, work, **server) as url:
        run = crawl(url, work / f"{name} home", verify_tls=not server)
    found = listed(work / f"{name} home")
    expect(found, pages or found, "listed")
    row(name, f"{found:,} listed", f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB")


def shapes(work: Path) -> None:
    """A tiny site, one page with very many links, a deep chain, HTTPS with gzip, a real manual, and --help."""
    _time("ten pages", write_shop(work / "ten", 10), work, 10)
    for size in (5_000, 50_000):
        root = _write(work / f"wide{size}", size + 1, lambda number, size=size: range(1, 1 if number else size + 1))
        _time(f"one page with {size:,} links", root, work, size + 1)
    for size in (1_000, 10_000):
        root = _write(work / f"deep{size}", size, lambda number: range(number + 1, number + 2))
        _time(f"a chain {size:,} deep", root, work, size)

    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem := work / "tls.pem")
    more = f"ssl_certificate {pem}; ssl_certificate_key {pem}; gzip on;"
    _time("the shop over HTTPS with gzip", write_shop(work / "shop", 10_000), work, 10_000, tls=True, more=more)
    if HANDBOOK.exists():
        _time("debian-handbook", HANDBOOK, work, None, more="autoindex on;")
    row("--help", f"{min(command('--help').seconds for _ in range(3)):.2f} s")
