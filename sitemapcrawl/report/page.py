"""The HTML page: one file that needs no network, and runs no script but its own."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from sitemapcrawl import __version__
from sitemapcrawl.report.folder import INDEX, ReportFolder
from sitemapcrawl.report.rows import Rows
from sitemapcrawl.report.safety import printable
from sitemapcrawl.report.sections import Standing
from sitemapcrawl.report.stats import ReportStats, rows_link
from sitemapcrawl.web.dates import w3c
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.wording import counted

FILES_SHOWN = 200
RUNS_SHOWN = 12
LONGEST_TEXT = 400
_LINKABLE = re.compile(r"https?://\S{1,2048}", re.IGNORECASE | re.ASCII)


def is_linkable(text: str) -> bool:
    return text.isprintable() and bool(_LINKABLE.fullmatch(text))


def _shown(value: Any) -> Any:
    """Every value in a template passes through here, before it is escaped."""
    return printable(value) if type(value) is str else value


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"


def _decoded(text: str) -> str:
    """As a browser's address bar shows a URL."""

    def letters(escapes: re.Match[str]) -> str:
        found = unquote(escapes[0])
        return found if found.isprintable() and "\ufffd" not in found else escapes[0]

    return re.sub(r"(?:%[89A-F][0-9A-F])+|%20", letters, text)


def _prose(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def _size(count: int) -> str:
    return f"{count / 1e6:,.1f} MB" if count >= 1e6 else f"{count / 1e3:.1f} kB" if count >= 1e3 else f"{count} B"


def _percent(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{100 * part // whole}%" if whole else "n/a"


def _source(name: str) -> str:
    return (files("sitemapcrawl.report") / "templates" / name).read_text("utf-8")


def _allowed(code: str) -> str:
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"


def write_page(
    folder: ReportFolder, template: str, scope: Scope, stats: ReportStats, tables: list[Rows], **values: Any
) -> None:
    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    origin = scope.public.origin
    environment.tests["linkable"] = is_linkable
    environment.filters |= {
        "number": "{:,}".format,
        "counted": counted,
        "clipped": _clipped,
        "decoded": _decoded,
        "zip": zip,
        "shortened": lambda text: text.replace(f"{origin}/", "/"),
        "prose": _prose,
        "size": _size,
        "percent": _percent,
        "moment": lambda seconds: w3c(seconds)[:16].replace("T", " "),
        "local": lambda url: url.removeprefix(origin) if url.startswith(f"{origin}/") else url,
    }
    environment.globals |= {"base": scope.loc(scope.folder), "rows_link": rows_link, "standings": list(Standing)}
    style, script = _source("report.css"), _source("report.js")
    page = environment.get_template(template).generate(
        policy=f"default-src 'none'; base-uri 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}",
        style=Markup(style),
        script=Markup(script),
        version=__version__,
        downloads=list(folder.names),
        stats=stats,
        tree=stats.sections.tree(),
        most_rows=FILES_SHOWN,
        tables=tables,
        data={"base": scope.loc(scope.folder), "origin": origin, "tables": [table.outline for table in tables]},
        **values,
    )
    folder.text(INDEX).writelines(page)
