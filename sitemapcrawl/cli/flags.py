"""Flags made from the declared options."""

import os
from collections.abc import Iterable
from typing import Any

import click

from sitemapcrawl.options import DECLARATIONS


def flag_for(name: str) -> click.Option:
    declared, flag = DECLARATIONS[name], f"--{name.replace('_', '-')}"
    default = f"  [default: {declared.default}]" if declared.default not in (None, "false") else ""
    if not declared.metavar:
        return click.Option([flag], is_flag=False, flag_value="true", metavar="[BOOL]", help=declared.help + default)
    is_list = declared.metavar in ("PATTERNS", "URLS", "HOSTS", "NAMES", "HEADERS")
    return click.Option([flag], metavar=declared.metavar, multiple=is_list, help=declared.help + default)


def as_arguments(given: dict[str, Any]) -> dict[str, str]:
    return {name: "\n".join(value) if isinstance(value, tuple) else value for name, value in given.items() if value}


class SwitchesTakeValues(click.Command):
    """`--force URL`, `--gzip false` and `--no-gzip` all do as they read."""

    def parse_args(self, context: click.Context, words: list[str]) -> list[str]:
        switches = {f"--{name.replace('_', '-')}" for name, declared in DECLARATIONS.items() if not declared.metavar}
        spelled = []
        for word, following in zip(words, [*words[1:], ""], strict=False):
            if word in switches and click.types.BoolParamType.str_to_bool(following or "?") is None:
                word += "=true"
            elif word.startswith("--no-") and f"--{word[5:]}" in switches:
                word = f"--{word[5:]}=false"
            spelled.append(word)
        return super().parse_args(context, spelled)


def crawl_command(name: str, spider: str, help: str) -> click.Command:
    """A command that is `scrapy crawl SPIDER` from any folder."""

    def crawl(settings: Iterable[str], output: Iterable[str], overwrite_output: Iterable[str], **given: Any) -> None:
        from scrapy.cmdline import execute

        os.environ["SCRAPY_SETTINGS_MODULE"] = "sitemapcrawl.settings"
        arguments = (f"{option}={value}" for option, value in as_arguments(given).items())
        groups = {"-a": arguments, "-s": settings, "-o": output, "-O": overwrite_output}
        execute(
            [
                "sitemapcrawl",
                "crawl",
                spider,
                *(f"{flag}{value}" for flag, values in groups.items() for value in values),
            ]
        )

    names = [
        name
        for name, declared in DECLARATIONS.items()
        if declared.spider in (None, spider) and declared.metavar != "TABLE"
    ]
    records = "Also write a record for each URL to this .jsonl, .json or .csv file"
    parameters = [
        click.Argument(["url"], required=False, metavar="URL"),
        *(flag_for(name) for name in names if name != "url"),
        click.Option(["-O", "overwrite_output"], multiple=True, metavar="FILE", help=f"{records}."),
        click.Option(["-o", "output"], multiple=True, metavar="FILE", help="The same, appending."),
        click.Option(["-s", "settings"], multiple=True, metavar="NAME=VALUE", help="Set a Scrapy setting."),
    ]
    return SwitchesTakeValues(name, params=parameters, callback=crawl, help=help)
