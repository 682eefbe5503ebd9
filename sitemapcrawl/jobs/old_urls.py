"""Reading the URLs that a site had before a migration."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from sitemapcrawl.crawl.discovery import fetch_sitemap
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.reply import Fetch
from sitemapcrawl.errors import JobError
from sitemapcrawl.ledger import probes
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.options.tables import read_urls
from sitemapcrawl.protocol.reader import listings_in
from sitemapcrawl.protocol.text import opening_of
from sitemapcrawl.protocol.tree import SitemapFile, SitemapTree
from sitemapcrawl.web.urls import resolve

OPTION = "old_urls"


async def read_old_urls(run: Run, fetch: Fetch) -> None:
    run.db.transact(lambda: probes.drop_references(run.db, probes.OLD))
    if not (given := run.options.old_urls):
        return
    tree, count = SitemapTree(), 0
    tree.add(SitemapFile(given))
    for file in tree:
        data = await _load(run, fetch, file.url)
        if "://" not in file.url and b"<" not in opening_of(data)[:100] and data[:2] != b"\x1f\x8b":
            count += _store(run, read_urls(Path(file.url).expanduser(), OPTION))
            continue
        for batch in in_batches(listings_in(data)):
            count += _store(run, (each.loc for each in batch if each.loc and not each.is_sitemap))
            for shard in (each.loc for each in batch if each.is_sitemap):
                beside = Path(file.url).expanduser().parent / shard.rpartition("/")[2].replace("\0", "")
                if "://" not in file.url and beside.is_file():
                    tree.add(file.child(str(beside)))
                elif url := resolve(run.site.origin, shard):
                    tree.add(file.child(url))
    if not count:
        raise JobError(f"`{OPTION}` holds no URL: {given} is no list, CSV file or sitemap.")


async def _load(run: Run, fetch: Fetch, place: str) -> bytes:
    if "://" not in place:
        try:
            return Path(place).expanduser().read_bytes()
        except OSError as error:
            raise JobError(f"Cannot read the `{OPTION}` file {place}: {error.strerror}.") from None
    if not (url := resolve(run.site.origin, place)):
        raise JobError(f"Bad value for `{OPTION}`: {place} is neither a file nor an http or https URL.")
    if (reply := await fetch_sitemap(run, fetch, url)).status != 200:
        raise JobError(f"Cannot get the `{OPTION}` sitemap {url}: {reply.problem}.")
    return reply.body


def _store(run: Run, written: Iterable[str]) -> int:
    """A path is one of the audited site, and `host/path` has its scheme."""
    scheme = run.site.origin.partition(":")[0]
    whole = (each if each.startswith("/") or "://" in each else f"{scheme}://{each}" for each in written)
    count = 0
    for urls in in_batches(filter(None, (resolve(run.site.origin, each) for each in whole))):
        run.db.transact(partial(probes.add_references, run.db, probes.OLD, [(url, None, None) for url in urls]))
        count += len(urls)
    return count
