from typing import Any

import click

from sitemapcrawl.cli.flags import SwitchesTakeValues, flag_for
from sitemapcrawl.errors import JobError
from sitemapcrawl.options.values import web_url
from sitemapcrawl.report.safety import printable

OPTIONS = ("indexnow_key", "indexnow_endpoint", "timeout", "verify_tls", "user_agent", "headers", "auth")


@click.command("submit", cls=SwitchesTakeValues, params=[flag_for(name) for name in ("state", "config", *OPTIONS)])
@click.argument("url", required=False, metavar="URL")
@click.option(
    "--credentials",
    metavar="FILE",
    envvar="GOOGLE_APPLICATION_CREDENTIALS",
    show_envvar=True,
    help="The JSON key of a service account that is a full user in Search Console.",
)
@click.option(
    "--property",
    "site_property",
    metavar="NAME",
    help="Such as https://example.com/ or sc-domain:example.com. By default the account's narrowest that fits.",
)
@click.option(
    "--google-endpoint",
    type=web_url,
    metavar="URL",
    default="https://searchconsole.googleapis.com",
    show_default=True,
    help="Where the Search Console API is.",
)
def command(credentials: str | None, site_property: str | None, google_endpoint: str, **given: Any) -> None:
    """Tell Google Search Console and IndexNow of the last publication."""
    from pathlib import Path

    from sitemapcrawl.cli.states import ledger_holding, options_from
    from sitemapcrawl.options import SITEMAP
    from sitemapcrawl.publish.indexnow import IndexNow
    from sitemapcrawl.publish.searchconsole import SearchConsole
    from sitemapcrawl.publish.submission import last_publication, submit

    options = options_from(given, *OPTIONS)
    if not credentials and not options.indexnow_key:
        raise JobError("There is nobody to tell: give --credentials for Search Console, --indexnow-key, or both.")
    console = SearchConsole(Path(credentials).expanduser(), google_endpoint, options.timeout) if credentials else None
    with ledger_holding(options, (SITEMAP,)) as db:
        publication, done = last_publication(db, options), True
        try:
            for line in submit(publication, console, site_property) if console else ():
                click.echo(printable(line))
        except JobError as error:
            click.echo(printable(f"Error: Search Console: {error}"), err=True)
            done = False
        if options.indexnow_key:
            notice = IndexNow(db, publication.layout).drain()
            click.echo(printable(notice.message), err=not notice.done)
            done &= notice.done
    if not done:
        raise SystemExit(1)
