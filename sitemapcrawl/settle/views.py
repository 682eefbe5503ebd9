"""Finding the views among stored pages. The crawl uses it to stop early, and settling to decide."""

from collections.abc import Iterable

from sitemapcrawl.content.regions import unpack
from sitemapcrawl.content.views import Outline, View, paths_to_compare, view_of
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import observations
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.web.site import Site


def find_views(db: Database, site: Site, paths: Iterable[str]) -> dict[str, View]:
    """Takes one batch of paths."""
    compared = {path: paths_to_compare(path) for path in paths if not site.policy.is_trap_exempt(path)}
    if not (wanted := set().union(*compared.values())):
        return {}
    outlines = _outlines(db, wanted)
    candidates = [path for path, others in compared.items() if not others.isdisjoint(outlines)]
    if not candidates:
        return {}
    outlines |= _outlines(db, {*candidates, site.start_page} - outlines.keys())
    return {
        path: view for path in candidates if path in outlines and (view := view_of(path, outlines, site.start_page))
    }


def _outlines(db: Database, paths: set[str]) -> dict[str, Outline]:
    return {
        row.path: Outline(row.name_hash, row.fingerprint, unpack(row.regions), bool(row.flags & Flag.HEADING))
        for row in observations.outlines(db, paths)
    }
