import json
import time
from typing import Any

import click

from sitemapcrawl.cli.flags import flag_for
from sitemapcrawl.errors import JobError
from sitemapcrawl.options.values import positive_duration
from sitemapcrawl.report.safety import printable


@click.command("status", params=[flag_for("state"), flag_for("config")])
@click.argument("url", required=False, metavar="URL")
@click.option(
    "--max-age", type=positive_duration, metavar="TIME", help="Exit 1 unless a full run published this recently."
)
@click.option("--last", type=click.IntRange(1, 1000), default=10, metavar="N", help="Show this many runs, not 10.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(max_age: float | None, last: int, as_json: bool, **given: Any) -> None:
    """Show a site's recent runs. With no URL, show one line for each site and audit in the state."""
    from sitemapcrawl.cli.states import has_url, ledger_holding, options_from, state_from
    from sitemapcrawl.options import SITEMAP
    from sitemapcrawl.report.status import read_status, span, status_lines

    status: Any
    if is_one_site := has_url(given):
        with ledger_holding(options_from(given), (SITEMAP,)) as db:
            status = db.transact(lambda: read_status(db, last, max_age, time.time()), write=False)
        lines, is_stale = status_lines(status), status["stale"]
    else:
        from sitemapcrawl.report import overview

        status = list(overview.read_overview(state_from(given), max_age, time.time()))
        lines, is_stale = overview.overview_lines(status), any(each["stale"] for each in status)
    click.echo(json.dumps(status, indent=2) if as_json else "\n".join(map(printable, lines)))
    if max_age and is_stale:
        raise JobError(f"No full run has published {'' if is_one_site else 'for a site '}in the last {span(max_age)}.")
