"""The HTML page: one file that needs no network, and runs no script but its own."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape

from sitemapcrawl import __version__
from sitemapcrawl.report.folder import INDEX, ReportFolder
from sitemapcrawl.report.safety import printable
from sitemapcrawl.report.stats import ReportStats
from sitemapcrawl.web.dates import w3c
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.wording import counted

ROWS_SHOWN = 200  # of each group
RUNS_SHOWN = 12
LONGEST_TEXT = 400
_LINKABLE = re.compile(r"https?://\S{1,2048}", re.IGNORECASE | re.ASCII)


class Row(NamedTuple):
    url: str
    source: str | None
    detail: str | None
    line: int | None = None
    is_new: bool = False


class Group(NamedTuple):
    """Rows of one kind, of which the first few are shown."""

    name: str
    kind: str  # what the filter knows it by
    tone: str
    title: str
    total: int
    rows: list[Row]
    why: str = ""
    fix: str = ""
    new: int = 0


def is_linkable(text: str) -> bool:
    return text.isprintable() and bool(_LINKABLE.fullmatch(text))


def _shown(value: Any) -> Any:
    """Every value in a template passes through here, before it is escaped."""
    return printable(value) if type(value) is str else value


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"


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


def write_page(folder: ReportFolder, template: str, scope: Scope, stats: ReportStats, **values: Any) -> None:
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
        "prose": _prose,
        "size": _size,
        "percent": _percent,
        "moment": lambda seconds: w3c(seconds)[:16].replace("T", " "),
        "local": lambda url: url.removeprefix(origin) if url.startswith(f"{origin}/") else url,
    }
    environment.globals["base"] = scope.loc(scope.folder)
    style, script = _source("report.css"), _source("report.js")
    page = environment.get_template(template).generate(
        policy=f"default-src 'none'; base-uri 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}",
        style=Markup(style),
        script=Markup(script),
        version=__version__,
        downloads=list(folder.names),
        stats=stats,
        tree=stats.sections.tree(),
        most_rows=ROWS_SHOWN,
        **values,
    )
    folder.text(INDEX).writelines(page)
