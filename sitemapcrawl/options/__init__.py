"""Every option, declared once: for `-a`, flags, Scrapyd, the TOML file and the docs."""

from dataclasses import dataclass, field
from typing import Any

from sitemapcrawl.options import values
from sitemapcrawl.options.rules import Mute, Publication, Rule, mutes, publication
from sitemapcrawl.options.rules import rules as rule_tables
from sitemapcrawl.options.values import boolean, choice, duration, positive_duration, text, web_url, whole, words
from sitemapcrawl.protocol.limits import MAX_BYTES, MAX_URLS

SITEMAP, AUDIT = "sitemap", "audit"
MAX_CONCURRENCY = 512
PRIORITY_KEYWORDS = ("depth", "links", "none")


@dataclass(frozen=True)
class Declaration:
    convert: values.Converter
    help: str
    default: str | None  # as a user would type it
    metavar: str
    spider: str | None = None  # the only one that uses it
    shared: bool = False  # every worker of a run goes by it
    affects_resume: bool = False  # shared, and it decides what is fetched or stored: another value makes another run
    of_one_run: bool = False  # another value leaves the entries of the pages that are not fetched as they are
    secret: bool = False
    path: bool = False  # may name a file, which in the TOML file is relative to that file
    setting: str | None = None  # the Scrapy setting that, given with -s, stands in for it


def option(convert: values.Converter, default: str | None, metavar: str, help: str, **traits: Any) -> Any:
    declaration = Declaration(convert, help, default, metavar, **traits)
    empty = () if convert in (words, rule_tables, mutes) else None
    return field(default=empty if default is None else convert(default), metadata={"option": declaration}, repr=False)


def flag(default: bool, help: str, **traits: Any) -> Any:
    return option(boolean, str(default).lower(), "", help, **traits)


# fmt: off
@dataclass(frozen=True)
class Options:
    url: str = option(web_url, None, "URL", "Where to start. example.com means https://example.com/.",
        affects_resume=True)
    out: str = option(values.secret, None, "FOLDER", "Where the files go; for sitemaps also s3://, gs://, sftp://, "
        "ftps:// or ftp://. By default sitemaps/HOST or audits/HOST.", path=True)
    state: str | None = option(values.secret, None, "FOLDER", "Where the ledger is kept: a folder, or postgresql://... "
        "By default the user's state folder.", path=True)
    config: str | None = option(text, None, "FILE", "A TOML file of options. An argument beats the file.")

    # What is crawled and listed
    include: tuple[str, ...] = option(words, None, "PATTERNS", "List only these.")
    exclude: tuple[str, ...] = option(words, None, "PATTERNS", "Never fetch these.", affects_resume=True)
    seeds: tuple[str, ...] = option(words, None, "URLS", "More start URLs, or a text or CSV file of them.",
        affects_resume=True, path=True, of_one_run=True)
    orphans: str = option(choice("keep", "drop"), "keep", "keep|drop", "Whether to list pages that no link path "
        "reaches.", spider=SITEMAP)
    engine: str = option(values.matching(r"[A-Za-z_-]+", "a robot's name such as bingbot"), "googlebot", "ROBOT",
        "Whose robots rules also decide what is listed.", affects_resume=True)
    no_trap: tuple[str, ...] = option(words, None, "PATTERNS", "Never cut these as a trap.", affects_resume=True)
    drop_params: tuple[str, ...] = option(words, None, "NAMES", "Remove these query parameters from every URL.",
        affects_resume=True)
    keep_params: tuple[str, ...] = option(words, None, "NAMES", "Never remove these query parameters, nor take them "
        "for filters.", affects_resume=True)
    content_selector: str | None = option(values.selector, None, "CSS", "A page's own content, in place of what is "
        "learned.", affects_resume=True)
    ignore_selector: str | None = option(values.selector, None, "CSS", "Parts of a page that are never its content.",
        affects_resume=True)
    date_selector: str | None = option(values.selector, None, "CSS", "The element that says when a page last changed.",
        affects_resume=True)
    max_pages: int | None = option(whole(1), None, "N", "Stop after fetching this many URLs.", shared=True,
        setting="CLOSESPIDER_PAGECOUNT")
    max_depth: int | None = option(whole(0), None, "N", "Go no more clicks than this from the start page or a seed.",
        affects_resume=True, setting="DEPTH_LIMIT")
    max_time: float | None = option(positive_duration, None, "TIME", "Stop fetching after this long.",
        setting="CLOSESPIDER_TIMEOUT")
    render: str = option(choice("off", "auto", "all"), "off", "off|auto|all", "Run pages in Chromium: auto does so "
        "for those that look like an empty shell.", affects_resume=True)
    render_wait: float | str | None = option(values.time_or_selector, None, "TIME|CSS", "Also wait this long, or for "
        "this element, before a rendered page is read.", affects_resume=True)
    chromium: str | None = option(text, None, "FILE", "The browser to render with. By default the one on PATH.")

    # Requests
    concurrency: int | None = option(whole(1, MAX_CONCURRENCY), None, "N", "Requests at a time, over all workers. By "
        "default it adapts to the site, up to 8.", shared=True, setting="CONCURRENT_REQUESTS")
    delay: float = option(duration, "0", "TIME", "Least time between requests. A longer Crawl-delay wins.",
        shared=True, setting="DOWNLOAD_DELAY")
    timeout: float = option(positive_duration, "30s", "TIME", "Longest time for one whole response.", shared=True,
        setting="DOWNLOAD_TIMEOUT")
    retries: int = option(whole(0, 20), "2", "N", "Further tries after a 5xx or a network error.", shared=True,
        setting="RETRY_TIMES")
    max_pause: float = option(duration, "60s", "TIME", "How long to wait for a site that has gone down, or a lost "
        "database, before the run ends resumable.", shared=True)
    user_agent: str | None = option(values.header_value, None, "TEXT", "The User-Agent for the crawled origin.",
        shared=True, setting="USER_AGENT")
    headers: dict[str, str] | None = option(values.headers, None, "HEADERS", "`Name: value` pairs for the crawled "
        "origin. A value may be env:NAME.", shared=True, secret=True)
    auth: str | None = option(values.credentials, None, "USER:PASSWORD", "HTTP Basic credentials for the crawled "
        "origin, or env:NAME.", shared=True, secret=True)
    verify_tls: bool = flag(True, "Check certificates.", shared=True, setting="DOWNLOAD_VERIFY_CERTIFICATES")

    # Runs
    recheck_after: float = option(duration, "0", "TIME", "The longest that a page waits to be checked again. By "
        "default every run checks all.",
        shared=True)
    only: tuple[str, ...] = option(words, None, "URLS", "Fetch just these and the new pages that they lead to, then "
        "publish the whole sitemap.", spider=SITEMAP, affects_resume=True, of_one_run=True)
    fresh: bool = flag(False, "Ignore stored validators and an unfinished run.", shared=True)
    workers: int = option(whole(1, 64), "1", "N", "Crawling processes on this machine.")
    join: bool = flag(False, "Help the run in progress on this state, with that run's options.")

    # Files
    filename: str = option(values.matching(r"[A-Za-z0-9_][A-Za-z0-9_.-]*", "a plain file name"), "sitemap", "NAME",
        "The index is NAME.xml and the shards are NAME-1.xml.gz and so on.", spider=SITEMAP)
    gzip: bool = flag(True, "Compress the shards.", spider=SITEMAP)
    index: bool = flag(True, "Write an index and shards. Without it, one file, if all fits.", spider=SITEMAP)
    max_urls: int = option(whole(1, MAX_URLS), str(MAX_URLS), "N", "Most URLs in a shard.", spider=SITEMAP)
    max_bytes: int = option(whole(500, MAX_BYTES), str(MAX_BYTES), "N", "Most bytes in a shard, uncompressed.",
        spider=SITEMAP)
    public_url: str | None = option(web_url, None, "URL", "List the site under this origin instead of the crawled one.",
        affects_resume=True)
    staging: bool = flag(False, "Take robots.txt from public_url, and ignore a noindex header that every page has.",
        affects_resume=True)
    sitemap_url: str | None = option(web_url, None, "URL", "The folder from which `out` is served. By default the "
        "scope's folder on the public site.", spider=SITEMAP)

    # Entries
    priority_by: str = option(values.keyword_or_file(*PRIORITY_KEYWORDS), "depth", "depth|links|none|FILE",
        "What sets priority: click depth, inbound links, nothing, or a CSV of URLs and visits.", spider=SITEMAP,
        path=True)
    hreflang: bool = flag(True, "Read and write language alternates.", affects_resume=True)
    images: bool = flag(False, "Write each page's images.", spider=SITEMAP, affects_resume=True)
    image_hosts: tuple[str, ...] = option(words, None, "HOSTS", "Only images on these hosts, such as *.example.com.",
        spider=SITEMAP, affects_resume=True)
    image_exclude: tuple[str, ...] = option(words, None, "PATTERNS", "Leave out these images.", spider=SITEMAP)
    image_details: bool = flag(False, "Also write each image's title, caption and licence.", spider=SITEMAP,
        affects_resume=True)
    videos: bool = flag(False, "Write each page's videos.", spider=SITEMAP, affects_resume=True)
    rules: tuple[Rule, ...] = option(rule_tables, None, "TABLE", "[[rules]] with `match`, then `priority`, "
        "`changefreq`, `shard` or `news`.", spider=SITEMAP)
    news: Publication | None = option(publication, None, "TABLE", "[news] with the publication's `name` and "
        "`language`.", spider=SITEMAP, affects_resume=True)

    # Publishing
    max_shrink: float = option(values.share, "20%", "PERCENT", "Refuse to publish a list that loses more URLs.",
        spider=SITEMAP, of_one_run=True)
    force: bool = flag(False, "Publish despite the guard, and accept the site as it now is.", spider=SITEMAP,
        of_one_run=True)
    dry_run: bool = flag(False, "Show what would change, and publish nothing.", spider=SITEMAP, of_one_run=True)
    indexnow_key: str | None = option(values.indexnow_key, None, "KEY", "Write KEY.txt to `out`, and tell IndexNow "
        "what changed. It may be env:NAME.", spider=SITEMAP, secret=True, of_one_run=True)
    indexnow_all: bool = flag(False, "Tell IndexNow of every listed URL, not only of changes.", spider=SITEMAP,
        of_one_run=True)
    indexnow_endpoint: str = option(text, "https://api.indexnow.org/indexnow", "URL", "Where IndexNow is told.",
        spider=SITEMAP, of_one_run=True)
    report: str | None = option(text, None, "FOLDER", "Also write an HTML report of the run here.", spider=SITEMAP,
        path=True, of_one_run=True)

    # Auditing
    sitemaps: tuple[str, ...] = option(words, None, "URLS", "Further sitemaps to audit.", spider=AUDIT,
        affects_resume=True)
    listed_only: bool = flag(False, "Fetch only the URLs that the sitemaps list.", spider=AUDIT, affects_resume=True)
    old_urls: str | None = option(text, None, "FILE", "A list, CSV or sitemap of URLs from before a migration, on "
        "any host. A sitemap may be a URL.", spider=AUDIT, affects_resume=True, path=True)
    fail_on: str | None = option(choice("error", "warning", "new"), None, "error|warning|new", "Exit 1 on a finding "
        "of this severity or worse, or on an error or warning that the last audit did not have.", spider=AUDIT)
    mute: tuple[Mute, ...] = option(mutes, None, "TABLE", "[[mute]] with `check`, and `match` and `reason` if "
        "wanted: findings that are accepted.", spider=AUDIT)
# fmt: on


DECLARATIONS: dict[str, Declaration] = {
    name: each.metadata["option"] for name, each in Options.__dataclass_fields__.items()
}
