from typing import Any

import click

from sitemapcrawl.cli.flags import flag_for
from sitemapcrawl.report.safety import printable


@click.command("why", params=[flag_for("state"), flag_for("config")])
@click.argument("url")
def command(**given: Any) -> None:
    """Say why a URL is or is not in the sitemap."""
    from sitemapcrawl.cli.states import ledger_holding, options_from
    from sitemapcrawl.report.explanation import explain

    options = options_from(given)
    with ledger_holding(options) as db:
        lines = db.transact(lambda: list(explain(db, options.url)), write=False)
    click.echo("\n".join(map(printable, lines)))
