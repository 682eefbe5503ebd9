"""How Scrapy's own settings bear on a run: each works, stands in for an option, or is named in a warning."""

from collections.abc import Iterator
from typing import Any

from scrapy.exceptions import UsageError
from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings
from scrapy.utils.misc import load_object

from sitemapcrawl import settings as project
from sitemapcrawl.options import DECLARATIONS, MAX_CONCURRENCY

# By the start of their names, with what to do instead.
_WITHOUT_EFFECT = {
    ("JOBDIR",): "the ledger in `state` resumes a run",
    ("AUTOTHROTTLE_", "DOWNLOAD_DELAY_JITTER", "RANDOMIZE_DOWNLOAD_DELAY"): "the pace adapts to the site by itself",
    ("ROBOTSTXT_OBEY", "ROBOTSTXT_PARSER", "ROBOTSTXT_USER_AGENT"): "robots.txt is always obeyed; see `engine`",
    ("COOKIES_",): "cookies last for one redirect chain; send others with `headers`",
    ("HTTPAUTH_",): "use `auth`",
    ("HTTPPROXY_",): "use the variables http_proxy, https_proxy and no_proxy",
    ("REDIRECT_", "METAREFRESH_"): "a redirect is recorded, and its target is queued like any link",
    ("RETRY_HTTP_CODES", "RETRY_EXCEPTIONS", "RETRY_PRIORITY"): "only 5xx, 429 and network errors are retried",
    ("DEPTH_PRIORITY", "SCHEDULER", "DUPEFILTER_"): "the ledger is the queue",
    ("CLOSESPIDER_",): "use `max_pages` or `max_time`",
    ("HTTPERROR_", "URLLENGTH_LIMIT"): "every URL gets an outcome",
    ("REFERER_", "REFERRER_"): "no Referer is sent",
    ("TELNETCONSOLE_ENABLED", "REMOTE_CONTROL_ENABLED"): "add its extension to EXTENSIONS as well",
    ("COMPRESSION_", "DNS", "DOWNLOAD_BIND", "DOWNLOAD_FAIL", "DOWNLOAD_TLS", "DOWNLOAD_WARN", "DOWNLOADER_CLIENT"): (
        "the download handler does not read it"
    ),
}


def check_components(settings: BaseSettings) -> None:
    """Scrapy would print a long traceback for a misspelt path."""
    for name in project.CRAWL_COMPONENTS:
        for path in (path for path, order in settings.getdict(name).items() if order is not None):
            try:
                load_object(path)
            except (ImportError, NameError, ValueError) as error:
                raise UsageError(f"Cannot load {path}, which {name} names: {error}", print_help=False) from None


def add_components(settings: BaseSettings) -> None:
    """A user's own entries win, so `-s` adds components to ours and can switch any of ours off."""
    for name, ours in project.CRAWL_COMPONENTS.items():
        settings.set(name, {**ours, **settings.getdict(name)}, "cmdline")  # type: ignore[dict-item]


def changed_settings(settings: BaseSettings) -> dict[str, Any]:
    """Those that a user has given, on the command line or in a settings module."""
    return {
        name: settings[name]
        for name in map(str, settings)
        if (settings.getpriority(name) or 0) > SETTINGS_PRIORITIES["default"]
        if name not in vars(project) or settings[name] != vars(project)[name]
    }


def options_from(changed: dict[str, Any]) -> dict[str, Any]:
    """The options that these settings stand in for. For Scrapy, a limit of 0 means none."""
    options = {
        name: changed[declared.setting]
        for name, declared in DECLARATIONS.items()
        if declared.setting in changed and not (name.startswith("max_") and str(changed[declared.setting]) == "0")
    }
    if "RETRY_ENABLED" in changed and not BaseSettings(changed).getbool("RETRY_ENABLED"):
        options["retries"] = 0
    return options


def warnings_for(changed: dict[str, Any]) -> Iterator[str]:
    stand_ins = {declared.setting for declared in DECLARATIONS.values()}
    for name in sorted(changed.keys() - stand_ins):
        for prefixes, advice in _WITHOUT_EFFECT.items():
            if name.startswith(prefixes):
                yield f"The setting {name} has no effect here: {advice}."


def hand_pace_to_scheduler(settings: BaseSettings, changed: dict[str, Any]) -> None:
    """The scheduler holds one pace over all workers, so the downloader must not hold requests back as well."""
    settings.set("SCHEDULER", "sitemapcrawl.crawl.scheduler.LedgerScheduler", "cmdline")
    settings.setdict({"CONCURRENT_REQUESTS": MAX_CONCURRENCY, "DOWNLOAD_DELAY": 0, "JOBDIR": None}, "cmdline")
    settings.set("CONCURRENT_REQUESTS_PER_DOMAIN", MAX_CONCURRENCY, "default")  # a user's own limit stands
    if settings["LOG_FILE"] and "LOG_LEVEL" not in changed:
        settings.set("LOG_LEVEL", "INFO", "spider")  # dashboards read the stats there
