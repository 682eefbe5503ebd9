"""Gathering options from arguments, the TOML file and Scrapy's settings."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sitemapcrawl.errors import JobError
from sitemapcrawl.options import AUDIT, DECLARATIONS, Options, values
from sitemapcrawl.options.files import is_file, read_text
from sitemapcrawl.web.urls import split_origin

WITHHELD = "***"
_USER_INFO = re.compile(r"\s*(https?://)?([^/:?#]*)(?::(?!\d+[?#])([^/]*))?@", re.IGNORECASE)
_USER_INFO_OF_URLS = re.compile(r"(?<!\S)(https?://)[^/:?#\s]*(?::(?!\d+[?#])[^/\s]*)?@", re.IGNORECASE)
_IS_SITEMAP = re.compile(r"(?:\.xml|sitemap[^/]*\.txt)(?:\.gz)?$", re.IGNORECASE)
_KEEPS_FILES = re.compile(
    r"map|feed|xml|/(?:assets|cache|export|files|media|pub|public|static|uploads)/", re.IGNORECASE
)
_NAMES_A_VARIABLE = re.compile(r"(?:[\w.@-]+\s*[:=]\s*)?(?:(?:Bearer|Basic|Token) +)?env:\w+")


def gather(arguments: Mapping[str, Any], fallbacks: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Options as they were written, by name. An argument beats the file, and the file beats a fallback."""
    given = _by_name(arguments, "")
    from_file = _read_config(Path(given["config"]).expanduser()) if "config" in given else {}
    written = {**(fallbacks or {}), **from_file, **given}
    if found := _USER_INFO.match(str(written.get("url", ""))):
        written.setdefault("auth", f"{unquote(found[2])}:{unquote(found[3] or '')}")
        written["url"] = (found[1] or "") + found.string[found.end() :]
    return written


def convert_one(name: str, value: Any) -> Any:
    try:
        return DECLARATIONS[name].convert(value)
    except ValueError as error:
        raise JobError(f"Bad value for `{name}`: {error}.") from None


def convert(written: Mapping[str, Any], spider: str) -> Options:
    """The other spider's options are checked and then left out, so that one TOML file can serve both."""
    checked = {name: convert_one(name, value) for name, value in written.items()}
    converted = {name: value for name, value in checked.items() if DECLARATIONS[name].spider in (None, spider)}
    if "url" not in converted:
        raise JobError("The option `url` is required: give the site's URL, or a `config` file that has it.")
    options = Options(**converted)
    _check_together(options)
    if spider == AUDIT and _IS_SITEMAP.search(split_origin(options.url)[1].partition("?")[0]):
        options = replace(options, url=_site_of_sitemap(options.url), sitemaps=(options.url, *options.sitemaps))
    host = split_origin(options.public_url or options.url)[0].partition("://")[2].replace(":", "_")
    return replace(
        options,
        out=options.out or f"{'audits' if spider == AUDIT else 'sitemaps'}/{host}",
        filename=options.filename.removesuffix(".xml"),
        engine=options.engine.lower(),
    )


def _site_of_sitemap(url: str) -> str:
    """A sitemap in a folder is that folder's, unless the folder is only where files are kept."""
    origin, path = split_origin(url)
    folder = path.partition("?")[0].rpartition("/")[0] + "/"
    return origin + ("/" if _KEEPS_FILES.search(folder) else folder)


def for_workers(written: Mapping[str, Any]) -> dict[str, Any]:
    """What another worker needs of the options, fit to be stored: a secret is withheld, an `env:NAME` is not."""
    return {
        name: WITHHELD if DECLARATIONS[name].secret and not _only_names_variables(value) else _without_user_info(value)
        for name, value in written.items()
        if DECLARATIONS[name].shared or DECLARATIONS[name].affects_resume
    }


def _without_user_info(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_user_info(each) for each in value]
    return _USER_INFO_OF_URLS.sub(r"\1", value) if isinstance(value, str) else value


def _only_names_variables(value: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return not any(_NAMES_A_VARIABLE.sub("", str(part)).strip() for part in parts)


def _by_name(written: Mapping[str, Any], place: str) -> dict[str, Any]:
    named = {}
    for spelling, value in written.items():
        name = spelling.strip().lower().replace("-", "_")
        if name not in DECLARATIONS:
            hint = "".join(f" Did you mean `{near}`?" for near in get_close_matches(name, DECLARATIONS, n=1))
            raise JobError(f"Unknown option `{spelling}`{place}.{hint}")
        if value is not None and value != "":  # an unset variable in a script means the default
            named[name] = value
    return named


def _read_config(path: Path) -> dict[str, Any]:
    try:
        written = _by_name(tomllib.loads(read_text(path, "config")), f" in {path}")
    except tomllib.TOMLDecodeError as error:
        raise JobError(f"The `config` file {path} is not valid TOML: {error}.") from None
    return {name: _beside(path, name, value) if DECLARATIONS[name].path else value for name, value in written.items()}


def _beside(config: Path, name: str, value: Any) -> Any:
    """A relative path starts at the TOML file, since cron and Scrapyd start anywhere."""
    if name == "seeds" and isinstance(value, str):
        value = [value] if is_file(str(config.parent / value)) or is_file(value) else value.split()
    if isinstance(value, list):
        return [_beside_one(config, name, each) for each in value]
    return _beside_one(config, name, value)


def _beside_one(config: Path, name: str, value: Any) -> Any:
    if not isinstance(value, str) or "://" in value or value.startswith((values.SECRET_PREFIX, "~")):
        return value
    path = str(config.parent / value)
    if name in ("seeds", "priority_by") and not is_file(path):
        return value  # a URL or a keyword
    return path


def _check_together(options: Options) -> None:
    if options.staging and not options.public_url:
        raise JobError("`staging` needs `public_url`: the site whose robots.txt is to be obeyed.")
    if options.render_wait and options.render == "off":
        raise JobError("`render_wait` needs `render` to be auto or all.")
    if any(rule.news for rule in options.rules) and not options.news:
        raise JobError("A rule has `news = true`, so a [news] table with `name` and `language` is needed.")
    if not options.index and any(rule.news or rule.shard for rule in options.rules):
        raise JobError("`index=false` writes one file, so no rule can have `shard` or `news`.")
    if not options.indexnow_endpoint.startswith(("http://", "https://")):
        raise JobError("Bad value for `indexnow_endpoint`: it is not an http or https URL.")
