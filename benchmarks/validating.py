"""`validate` against ultimate-sitemap-parser, where that is installed."""

import gzip
import sys
from importlib.util import find_spec
from pathlib import Path

from benchmarks.measure import command, expect, measure, row
from benchmarks.servers import nginx
from benchmarks.shop import path
from sitemapcrawl.protocol.limits import MAX_URLS
from sitemapcrawl.protocol.writer import URLSET_FOOT, index_document, url_element, urlset_head
from sitemapcrawl.web.dates import w3c

SHARDS = 20
USP = (
    "import sys; from usp.fetch_parse import SitemapFetcher;"
    "print(sum(1 for _ in SitemapFetcher(sys.argv[1], 0).sitemap().all_pages()))"
)


def validate(work: Path) -> None:
    """A million URLs in 20 gzip shards, each URL with its own lastmod, read over HTTP."""
    with nginx(work, work) as url:
        names = [f"sitemap-{shard}.xml.gz" for shard in range(SHARDS)]
        for shard, name in enumerate(names):
            numbers = range(shard * MAX_URLS, (shard + 1) * MAX_URLS)
            urls = (url_element(url + path(each)[1:], w3c(1.6e9 + each * 61), "weekly", 0.5) for each in numbers)
            text = urlset_head(name, "sitemap", {}) + "".join(urls) + URLSET_FOOT
            (work / name).write_bytes(gzip.compress(text.encode(), 1))
        (work / "sitemap.xml").write_text(index_document("sitemap", ((url + name, None) for name in names), "0"))

        ours = command("validate", url + "sitemap.xml")
        expect("Read 1,000,000 URLs in 21 files: 0 errors" in ours.output, True, ours.output)
        row("sitemapcrawl validate", f"{ours.seconds:.1f} s", f"{ours.megabytes:.0f} MB")
        if find_spec("usp"):
            theirs = measure(sys.executable, "-c", USP, url + "sitemap.xml")
            expect(theirs.output.split()[-1], str(SHARDS * MAX_URLS), "ultimate-sitemap-parser read")
            ratio = f"{theirs.seconds / ours.seconds:.1f} times as long"
            row("ultimate-sitemap-parser", f"{theirs.seconds:.1f} s", f"{theirs.megabytes:.0f} MB", ratio)
