"""A run as one process sees it: a context that is complete when built, and the little that changes."""

from dataclasses import asdict, dataclass

from sitemapcrawl.content.cuts import Cuts
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.outage import OutageWatch
from sitemapcrawl.ledger import runs
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.ids import Ids
from sitemapcrawl.options import Options
from sitemapcrawl.web.pace import Pace
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.urls import split_origin

FORBID_ALL = "User-agent: *\nDisallow: /"


class LiveState:
    """What a process learns while it crawls."""

    def __init__(self, config: RunConfig) -> None:
        self._least_delay = config.options.delay
        self.pace = Pace(config.options.concurrency, config.options.delay)
        self.outage = OutageWatch()
        self.cuts = Cuts()
        self.site = site_of(config, config.scope.origin, FORBID_ALL)  # until robots.txt has been read

    def adopt(self, site: Site) -> None:
        self.site = site
        self.pace.delay = max(self._least_delay, site.policy.ours.crawl_delay)

    def without_idle_parameters(self, path: str) -> str:
        return path if not self.cuts.idle or self.site.policy.is_trap_exempt(path) else self.cuts.bare(path)


@dataclass(frozen=True)
class Run:
    config: RunConfig
    db: Database
    ids: Ids
    live: LiveState
    id: int
    worker: int
    is_owner: bool  # the owner opens, settles and publishes; the other workers only fetch

    @classmethod
    def of(cls, config: RunConfig, db: Database, id: int, worker: int, *, is_owner: bool) -> "Run":
        return cls(config, db, Ids(db), LiveState(config), id, worker, is_owner)

    @property
    def options(self) -> Options:
        return self.config.options

    @property
    def site(self) -> Site:
        return self.live.site

    @property
    def reader_signature(self) -> int:
        return self.config.reader_signature(self.live.site.origin)

    def share_site(self, site: Site) -> None:
        """Stores it for the other workers, and for `why`."""
        self.db.transact(lambda: runs.share_context(self.db, self.id, asdict(site)))
        self.live.adopt(site)


def site_of(config: RunConfig, origin: str, robots_text: str) -> Site:
    options = config.options
    return Site(
        origin=origin,
        folder=config.scope.folder,
        start=split_origin(options.url)[1],
        public_url=options.public_url,
        robots_text=robots_text,
        engine=options.engine,
        staging=options.staging,
        include=list(options.include),
        exclude=list(options.exclude),
        no_trap=list(options.no_trap),
        drop_params=list(options.drop_params),
        keep_params=list(options.keep_params),
    )
