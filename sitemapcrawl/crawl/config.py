"""What a run was asked to do. It does not change once the run has begun."""

import json
from dataclasses import astuple, dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from sitemapcrawl import __version__
from sitemapcrawl.content import markup_faults
from sitemapcrawl.content.document import Collector, Selectors
from sitemapcrawl.content.fingerprints import CONTENT_HASH_VERSION, digest
from sitemapcrawl.download.client import ConnectionOptions
from sitemapcrawl.download.hosts import HostGuard
from sitemapcrawl.items import Lease
from sitemapcrawl.options import AUDIT, DECLARATIONS, PRIORITY_KEYWORDS, SITEMAP, Options
from sitemapcrawl.protocol.extensions import switched_on
from sitemapcrawl.protocol.extensions.base import Extension
from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.robots import AGENT
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.urls import absolute, host_of

# Raise it when a page is read for facts that were not stored before, so that every page is fetched in full.
READER_VERSION = 3


@dataclass(frozen=True, eq=False)
class RunConfig:
    spider: str
    options: Options

    @cached_property
    def scope(self) -> Scope:
        """As the user gave it. The start page may lead to a twin origin."""
        return Scope.of(self.options.url, self.options.public_url)

    @cached_property
    def resolver(self) -> LinkResolver:
        """For the URLs that the user gives."""
        return LinkResolver(self.scope, self.options.drop_params, self.options.keep_params)

    @cached_property
    def selectors(self) -> Selectors:
        return Selectors(self.options.content_selector, self.options.ignore_selector, self.options.date_selector)

    @cached_property
    def hash_version(self) -> int:
        """Hashes can be compared only if pages were split alike. The lowest bit is for whether one was rendered."""
        chosen = self.selectors.content, self.selectors.ignore
        return (digest(repr(chosen).encode()) % 2**20 << 8) * any(chosen) + CONTENT_HASH_VERSION * 2

    @cached_property
    def agents(self) -> tuple[str, str]:
        return AGENT, self.options.engine

    @cached_property
    def extensions(self) -> list[Extension]:
        return switched_on(self.options)

    @cached_property
    def collectors(self) -> dict[str, Collector]:
        for_audit: dict[str, Collector] = {markup_faults.KEY: markup_faults.collect} if self.spider == AUDIT else {}
        return {each.name: each.collect for each in self.extensions} | for_audit

    @cached_property
    def connection(self) -> ConnectionOptions:
        options = self.options
        named = (options.public_url, options.sitemap_url, *map(absolute, options.sitemaps))
        guard = HostGuard(host_of(options.url), [host_of(url) for url in named if url])
        return ConnectionOptions(options.timeout, options.verify_tls, guard)

    @cached_property
    def goes_by_depth(self) -> bool:
        """A crawl that is kept small takes the same pages each time, from the top. Others take the stalest first."""
        options = self.options
        is_small = options.max_depth is not None or (options.max_pages is not None and not options.recheck_after)
        return is_small and not options.listed_only

    @property
    def resume_key(self) -> str:
        """A run is resumed only by a command that would have fetched and stored the same."""
        values = [getattr(self.options, name) for name, declared in DECLARATIONS.items() if declared.affects_resume]
        return str(digest(repr([READER_VERSION, *values]).encode()))

    @property
    def coverage(self) -> str:
        """Complete crawls with the same one find the same URLs."""
        return RunConfig(self.spider, replace(self.options, only=())).resume_key

    def recipe(self, site: Site) -> int | None:
        """Stands for all that shapes the sitemap besides the pages. None if each page's entry depends on all others."""
        options = self.options
        if options.priority_by == "links" or options.staging:
            return None
        values = [
            getattr(options, name)
            for name, declared in DECLARATIONS.items()
            if (declared.affects_resume or declared.spider == SITEMAP) and not declared.of_one_run
        ]
        if options.priority_by not in PRIORITY_KEYWORDS:
            values.append(digest(Path(options.priority_by).expanduser().read_bytes()))
        return digest(repr([__version__, site.origin, site.robots_text, site.include, *values]).encode())

    def reader_signature(self, origin: str) -> int:
        """Stored facts are reused only if they were read as this run would read them."""
        return _reader_signature(self, origin)

    def link_depth(self, lease: Lease) -> int | None:
        """The depth of the pages that this one links to, or None if they lie beyond `max_depth`."""
        limit = self.options.max_depth
        return lease.depth + 1 if limit is None or lease.depth < limit else None


@cache
def _reader_signature(config: RunConfig, origin: str) -> int:
    options = config.options
    reading = (options.engine, options.render, options.staging, options.public_url, origin, options.no_trap)
    overrides = (astuple(config.selectors), options.drop_params, options.keep_params)
    extensions = [(each.name, each.reading_options) for each in config.extensions]
    return digest(json.dumps([READER_VERSION, CONTENT_HASH_VERSION, *reading, *overrides, extensions]).encode())
