"""Submitting the last publication, once the site is seen to serve it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sitemapcrawl.errors import JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.ledger import runs
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.options import Options
from sitemapcrawl.options.values import web_url
from sitemapcrawl.protocol.limits import MAX_BYTES
from sitemapcrawl.protocol.writer import file_digest
from sitemapcrawl.publish.live import read_live
from sitemapcrawl.publish.searchconsole import SearchConsole
from sitemapcrawl.web.site import Site


class Publication(NamedTuple):
    layout: Layout
    sitemap: str  # the URL of the index
    digest: str  # and its `file_digest`


def last_publication(db: Database, options: Options) -> Publication:
    """Where the files are served comes from the ledger, so that the run's options need not be given again."""
    run = db.transact(lambda: runs.last_published(db), write=False)
    if run is None:
        raise JobError("No run has published a sitemap of this site yet: see `sitemapcrawl status`.")
    sitemap = run.summary["sitemap"]
    folder, _, name = sitemap.rpartition("/")
    as_run = replace(
        options, url=web_url(run.options["url"]), sitemap_url=f"{folder}/", filename=name.removesuffix(".xml")
    )
    return Publication(Layout(as_run, Site(**run.context).scope), sitemap, run.summary["files"][name])


def submit(publication: Publication, console: SearchConsole, site_property: str | None) -> Iterator[str]:
    layout, sitemap, digest = publication
    try:
        if file_digest(read_live(layout, sitemap, MAX_BYTES + 1)) != digest:
            raise JobError(f"{sitemap} is not the file that the last run wrote")
    except JobError as error:
        advice = "Deploy `out` or clear the site's cache; if `out` is served elsewhere, generate with `sitemap_url`."
        raise JobError(f"Nothing was submitted, because {error}. {advice}") from None
    site_property = site_property or console.property_for(layout.scope.loc(layout.scope.folder), sitemap)
    console.submit(site_property, sitemap)
    yield f"Search Console: submitted {sitemap} to {site_property}"
    try:
        yield from console.report(site_property, sitemap)
    except JobError as error:
        yield f"  Its counts could not be read. {error}"
