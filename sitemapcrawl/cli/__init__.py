"""The `sitemapcrawl` command. Each subcommand imports what it needs when it runs, so that --help is quick."""

from typing import Any

import click

from sitemapcrawl import __version__
from sitemapcrawl.cli import audit, generate, status, submit, validate, why
from sitemapcrawl.errors import JobError
from sitemapcrawl.report.safety import printable


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except JobError as error:
            raise click.ClickException(printable(str(error))) from None

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__)
def main() -> None:
    """Crawl a site and write its XML sitemaps, keep them true, and audit anyone's."""


for module in (generate, audit, validate, why, status, submit):
    main.add_command(module.command)
