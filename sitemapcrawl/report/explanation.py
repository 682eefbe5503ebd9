"""The answer to "why is this URL missing?"."""

import json
from collections.abc import Iterator

from sitemapcrawl.content.cuts import Cuts
from sitemapcrawl.errors import JobError
from sitemapcrawl.export.lastmod import DESCRIPTIONS, EARLIER
from sitemapcrawl.ledger import history, observations, runs
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.ids import ids_of, paths_of
from sitemapcrawl.options import Options
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.protocol.extensions import EXTENSIONS
from sitemapcrawl.settle.records import Records
from sitemapcrawl.web.dates import w3c
from sitemapcrawl.web.site import Site

STEPS_SHOWN = 30


def explain(db: Database, url: str) -> Iterator[str]:
    run = runs.last_settled(db)
    if run is None:
        last = runs.recent(db, 1)[0]
        raise JobError(f"No run on this site has finished yet. {(last.summary or {}).get('message', '')}".strip())
    site = Site(**run.context)
    path = site.scope.path_of(url) or site.start
    records = Records(db, site, name_rules=True)
    id = ids_of(db, [path]).get(path, 0)
    yield site.scope.loc(path)
    if not 0 < id < len(records.outcomes):
        yield from _never_found(site, path, Cuts(runs.cuts_of(db, run.id)))
        return

    record, outcome = records.of([id])[id], Outcome(records.outcomes[id])
    particulars = observations.particulars(db, id)
    yield f"  {'Listed' if record.listed else 'Not listed'} ({outcome.label}): {outcome.meaning}."
    if run.state != runs.PUBLISHED:
        live = "lists" if particulars.section is not None else "does not list"
        yield f"  That is by the last run, which was not published ({run.summary['result']}). The sitemap {live} it."
    cut = Cuts(runs.cuts_of(db, run.id)).covering(path)
    facts = {
        "Because": record.detail
        or (outcome in (Outcome.TRAP, Outcome.VIEW) and cut)
        or (outcome is Outcome.NOT_INCLUDED and " ".join(site.include)),
        "Fetched": particulars.fetched
        and f"{w3c(particulars.fetched)}{f', status {record.status}' * bool(record.status)}",
        "Title": record.title,
        "Lastmod": record.listed and _dating(db, id),
    }
    yield from (f"  {name + ':':<9}{value}" for name, value in facts.items() if value)
    extras = json.loads(particulars.extras or "{}")
    for extension in EXTENSIONS:
        if extension.name in extras:
            yield from (f"  {remark}" for remark in extension(Options()).remarks(extras[extension.name]))
    if outcome is not Outcome.UNKNOWN:
        yield from _click_path(db, site, records, id)


def _dating(db: Database, id: int) -> str:
    dated = history.of_page(db, id)
    if not dated or not dated.lastmod:
        return "none, since nothing shows when it changed"
    region = dated.changed_region and history.region_name(db, [dated.changed_region])
    return f"{dated.lastmod}, from {DESCRIPTIONS[dated.source or EARLIER]}" + (
        f"; `{region}` changed" if region else ""
    )


def _never_found(site: Site, path: str, cuts: Cuts) -> Iterator[str]:
    yield "  Not listed: the last run never found it. No followed link, seed or sitemap leads to it (nofollow counts)."
    if refusal := site.policy.listing_refusal(path):
        yield f"  Besides, {refusal.meaning} ({site.policy.rule_behind(refusal, path)})."
    elif cuts.covering(path) or cuts.refusing(path) or cuts.bare(path) != path:
        yield "  URLs like it were cut as a trap: see `no_trap`."


def _click_path(db: Database, site: Site, records: Records, id: int) -> Iterator[str]:
    path = [id]
    while records.parents[path[-1]]:
        path.append(records.parents[path[-1]])
    path.reverse()
    if records.depths[path[0]] == 0:
        yield "  Shortest path from the start page:"
    else:
        yield "  No link path from the start page reaches it. It is known from a seed, a sitemap or an earlier run:"
    shown = path if len(path) <= STEPS_SHOWN else path[: STEPS_SHOWN // 2] + path[-STEPS_SHOWN // 2 :]
    paths = paths_of(db, shown)
    for step, each in enumerate(shown):
        if len(path) > STEPS_SHOWN and step == STEPS_SHOWN // 2:
            yield f"    ({len(path) - STEPS_SHOWN:,} more steps)"
        parent = records.parents[each]
        free = parent and records.causes[parent] == each and records.outcomes[parent] != Outcome.DUPLICATE
        is_idle = records.outcomes[parent] == Outcome.TRAP
        how = "  (without a parameter that changes nothing)" if is_idle else "  (by redirect or canonical)"
        yield f"    {site.scope.loc(paths[each])}{how if free else ''}"
