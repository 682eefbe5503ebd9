"""What was listed before, when the ledger has no publication: the sitemap in `out`, else ours as the site serves it."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import chain

from sitemapcrawl.crawl.discovery import fetch_sitemap
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.reply import Fetch
from sitemapcrawl.errors import JobError
from sitemapcrawl.export.lastmod import EARLIER
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.ledger import entries, history
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.entries import Entry
from sitemapcrawl.ledger.history import History
from sitemapcrawl.outcomes import INCONCLUSIVE, Outcome
from sitemapcrawl.protocol.reader import Listing, listings_in
from sitemapcrawl.protocol.writer import parse_shard_name
from sitemapcrawl.publish.destination import Destination
from sitemapcrawl.publish.publisher import file_digest, opening_of
from sitemapcrawl.web.dates import in_future, parse_date

Load = Callable[[str], Awaitable[bytes | None]]


async def adopt_baseline(run: Run, fetch: Fetch, destination: Destination, layout: Layout, notes: list[str]) -> None:
    run.db.transact(lambda: entries.clear(run.db))
    with destination.failing_clearly("read"):
        present = destination.names()

    async def from_out(name: str) -> bytes | None:
        with destination.failing_clearly("read"):
            return destination.read(name) if name in present else None

    async def from_site(name: str) -> bytes | None:
        is_index = name == layout.index_name
        reply = await fetch_sitemap(run, fetch, layout.url(name), retry=not (is_index and run.options.public_url))
        # Buckets reply 403 for a file that is not there, as the index is not before the first run.
        is_absent = is_index and reply.outcome is Outcome.FORBIDDEN
        if reply.outcome in INCONCLUSIVE | {Outcome.BLOCKED} and not is_absent:
            trouble = f"Cannot get the live {layout.url(name)} to compare this run with: {reply.problem}."
            if not is_index and reply.outcome is not Outcome.BLOCKED and not run.options.force:
                raise JobError(f"{trouble} To publish all the same, set force=true.")
            notes.append(trouble)
        return reply.body if reply.status == 200 and layout.is_ours(name, opening_of(reply.body)) else None

    load: Load = from_out if layout.index_name in present else from_site
    shards = await _adopt_file(run, layout, load, layout.index_name)
    for name in dict.fromkeys(shards):
        await _adopt_file(run, layout, load, name)


async def _adopt_file(run: Run, layout: Layout, load: Load, name: str) -> list[str]:
    data = await load(name)
    return run.db.transact(partial(_store, run, layout, name, data)) if data else []


def _store(run: Run, layout: Layout, name: str, data: bytes) -> list[str]:
    """Gives the names of the files that this one lists. Another tool's dates and shards are not taken over."""
    is_ours, now = layout.is_ours(name, opening_of(data)), time.time()
    section, shard = (is_ours and parse_shard_name(run.options.filename, name)) or ("", None)
    shards = []
    for batch in in_batches(listings_in(data)):
        dates = {}
        for listing in batch:
            if listing.is_sitemap:
                shards.append(_file_name(listing))
            elif (place := run.site.resolver.place(layout.url(name), listing.loc)) and place.startswith("/"):
                date = parse_date(listing.lastmod) if is_ours and listing.lastmod else None
                dates[place] = None if date and in_future(date, now) else date
        ids = run.ids.intern(dates)[0]
        entries.store(run.db, [(ids[path], Entry(section, shard, "", 0, date)) for path, date in dates.items()])
        history.store(run.db, [(ids[path], History(date, EARLIER)) for path, date in dates.items() if date])
    return shards


def listed_outside_scope(run: Run, destination: Destination, layout: Layout, our_last_index: str | None) -> int:
    """How many URLs of other folders or sites would go with the sitemap in `out`, unless it has that digest."""
    with destination.failing_clearly("read"):
        present = destination.names()
        index = destination.read(layout.index_name) if layout.index_name in present else None
        if index is None or file_digest(index) == our_last_index:
            return 0
        shards = {_file_name(each) for each in listings_in(index) if each.is_sitemap} & present
        places = (
            run.site.resolver.place(layout.url(layout.index_name), each.loc)
            for data in chain([index], map(destination.read, shards))
            for each in listings_in(data)
            if not each.is_sitemap
        )
        return sum(not place.startswith("/") for place in places if place)


def _file_name(listing: Listing) -> str:
    return listing.loc.rpartition("/")[2]
