"""What the components of one process know about the run that they work on."""

import json
import secrets
import time
from dataclasses import asdict
from functools import cached_property

from sitemapcrawl.crawl.outage import OutageWatch
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.items import Lease
from sitemapcrawl.ledger import runs
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.ids import Ids
from sitemapcrawl.options import DECLARATIONS, Options
from sitemapcrawl.protocol.extensions import switched_on
from sitemapcrawl.web.document import DocumentReader
from sitemapcrawl.web.fingerprints import CONTENT_HASH_VERSION, digest
from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.pace import Pace
from sitemapcrawl.web.robots import AGENT
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.traps import Cuts
from sitemapcrawl.web.urls import split_origin

# Raise it when a page is read for facts that were not stored before, so that it is fetched in full.
READER_VERSION = 1


class Run:
    id: int
    site: Site  # from when the run has opened
    resolver: LinkResolver

    def __init__(self, options: Options, db: Database, *, is_owner: bool) -> None:
        self.options = options
        self.db = db
        self.is_owner = is_owner  # it opens, settles and publishes; the other workers only fetch
        self.worker = 1 + secrets.randbelow(2**31 - 1)
        self.origin = split_origin(options.url)[0]
        self.agents = (AGENT, options.engine)
        self.extensions = switched_on(options)
        self.pace = Pace(options.concurrency, options.delay)
        self.outage = OutageWatch()
        self.cuts = Cuts()
        self.ids = Ids(db)
        self.share: int | None = None  # of the run's concurrency, while there are other workers
        self.fetched_early: dict[str, Answer] = {}  # by address: answers that opening the run needed
        self.cut_short_by: str | None = None  # the option that ended the crawl before the queue did
        self.notes: list[str] = []  # for the summary

    def move_in(self, site: Site) -> None:
        self.site, self.origin = site, site.origin
        self.resolver = LinkResolver(site.scope)
        self.pace.delay = max(self.options.delay, site.gate.ours.crawl_delay)

    def share_site(self, site: Site) -> None:
        self.db.transact(lambda: runs.share_context(self.db, self.id, asdict(site)))
        self.move_in(site)

    @property
    def slots(self) -> int:
        """How many requests this process may have under way."""
        limit = int(self.pace.limit)
        return limit if self.share is None else min(limit, self.share)

    @property
    def is_partial(self) -> bool:
        """Whether URLs that were not fetched in this run keep their last verdict."""
        return bool(self.options.only or self.cut_short_by)

    @cached_property
    def goes_by_depth(self) -> bool:
        """A crawl that is kept small takes the same pages each time, from the top. Others take the stalest first."""
        options = self.options
        is_small = options.max_depth is not None or (options.max_pages is not None and not options.recheck_after)
        return is_small and not options.listed_only

    @cached_property
    def document_reader(self) -> DocumentReader:
        return DocumentReader({name: found for each in self.extensions for name, found in each.selectors.items()})

    @cached_property
    def reader_signature(self) -> int:
        """Stored facts are replayed only if they were read as this run would read them."""
        options = self.options
        reading = (options.engine, options.render, options.staging, options.public_url, self.origin, options.no_trap)
        extensions = [(each.name, each.reading_options) for each in self.extensions]
        return digest(json.dumps([READER_VERSION, CONTENT_HASH_VERSION, *reading, extensions]).encode())

    @property
    def purpose(self) -> str:
        """A run is resumed only by a command that would have fetched and stored the same."""
        steering = [getattr(self.options, name) for name, declared in DECLARATIONS.items() if declared.steers]
        return str(digest(repr([READER_VERSION, *steering]).encode()))

    def can_replay(self, lease: Lease) -> bool:
        return lease.reader == self.reader_signature and not self.options.fresh

    def is_recent(self, lease: Lease) -> bool:
        span = 0 if self.options.only else self.options.recheck_after
        return span > 0 and lease.fetched is not None and lease.fetched > time.time() - span

    def bare(self, address: str) -> str:
        """The address without the parameters that this run has found idle."""
        return address if not self.cuts.idle or self.site.gate.spares(address) else self.cuts.bare(address)
