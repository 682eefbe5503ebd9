"""The ledger's tables. One SQLite file, or one PostgreSQL schema, holds one site for one spider.

Times are seconds since the epoch; dates of change are W3C text. A URL's id is never larger than the number of
URLs that have been kept at once or since, so settling can index plain arrays by it.
"""

from sqlalchemy import JSON, BigInteger, Column, Index, Integer, LargeBinary, MetaData, Table, Text, text

FORMAT = 2

metadata = MetaData()
# PostgreSQL must sort as SQLite does, for both to write the same files.
Bytewise = Text().with_variant(Text(collation="C"), "postgresql")
_FROM_JUNK = text("discovered_by IS NOT NULL")


def _id(name: str = "id") -> Column[int]:
    return Column(name, Integer, primary_key=True, autoincrement=False)


site = Table(
    "site",
    metadata,
    _id("format"),
    Column("scope", Text, nullable=False),
    Column("spider", Text, nullable=False),
    Column("edition", JSON(none_as_null=True)),  # the sitemap that `entries` stands for
)

runs = Table(
    "runs",
    metadata,
    _id(),
    Column("state", Text, nullable=False),  # crawling, refused or published
    Column("phase", Text, nullable=False),  # opening, fetching, settling or settled
    Column("resume_key", Text, nullable=False),  # only a command with the same one resumes it
    Column("owner", Integer, nullable=False),  # the worker that settles and publishes
    Column("started", BigInteger, nullable=False),
    Column("progressed", BigInteger, nullable=False),
    Column("seeded", Integer, nullable=False, default=0),
    Column("requested", Integer, nullable=False, default=0),
    Column("recorded", Integer, nullable=False, default=0),
    Column("options", JSON, nullable=False),
    Column("context", JSON(none_as_null=True)),  # origin, robots.txt and so on
    Column("revision", Integer, nullable=False, default=0),  # of the context and the cuts
    Column("pace", JSON),
    Column("summary", JSON),
)

workers = Table(
    "workers",
    metadata,
    _id(),
    Column("beat", Integer, nullable=False),  # a worker whose count stands still is dead
    Column("slots", Integer, nullable=False),  # its part of the run's concurrency
)

cuts = Table(
    "cuts",
    metadata,
    _id("run"),
    Column("rule", Text, primary_key=True),
    Column("pattern", Text, primary_key=True),
    Column("parameter", Text, primary_key=True),
)

urls = Table(
    "urls",
    metadata,
    _id(),
    Column("path", Bytewise, nullable=False, unique=True),
    Column("found_in", Integer, nullable=False),  # the last run that came across it
)

queue = Table(
    "queue",
    metadata,
    _id(),
    Column("worker", Integer, nullable=False),  # who holds the lease; 0 is nobody
    Column("rank", BigInteger, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("hops", Integer, nullable=False),
    Column("cookies", Text),
    Column("discovered_by", Text),  # the group of the junk page that led to it
    Index("queue_order", "worker", "rank", "id"),
    Index("queue_junk", "discovered_by", sqlite_where=_FROM_JUNK, postgresql_where=_FROM_JUNK),
)

# The later pages of lists that have led to new URLs in this run, and so cannot wait for their turn.
due = Table("due", metadata, _id())

# What was observed.
pages = Table(
    "pages",
    metadata,
    _id(),
    # The last attempt.
    Column("run", Integer, nullable=False),
    Column("fetched", BigInteger),
    Column("outcome", Integer, nullable=False),
    Column("status", Integer, nullable=False),
    Column("failure", Text),
    Column("failed_runs", Integer, nullable=False),
    Column("failing_since", BigInteger),
    Column("resting", Integer),  # 1 if the next run need not fetch it, since its family is only sampled
    # The last conclusive response.
    Column("detail", Text),
    Column("reader", BigInteger),
    Column("etag", Text),
    Column("last_modified", Text),
    Column("header_date", Text),
    Column("declared_date", Text),
    Column("flags", Integer),
    Column("expires", BigInteger),
    Column("target", Integer),
    Column("outside_target", Text),
    Column("published_date", Text),
    Column("regions", LargeBinary),
    Column("response_hash", BigInteger),  # of the body, and of the headers that are read with it
    Column("fingerprint", BigInteger),
    Column("content_hash", BigInteger),
    Column("hash_version", Integer),
    Column("word_hash", BigInteger),
    Column("name_hash", BigInteger),
    Column("variant_hash", BigInteger),
    Column("title", Text),
    Column("extras", Text),
)

# Rows of `pages`, with their links, that this run has replaced: see former.py.
former = Table(
    "former",
    metadata,
    _id(),
    *(Column(column.name, column.type) for column in pages.columns if column.name != "id"),
    Column("targets", LargeBinary),
)

region_names = Table(
    "region_names",
    metadata,
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
)

links = Table(
    "links",
    metadata,
    _id(),
    Column("targets", LargeBinary, nullable=False),  # ids of the followed links, as little-endian uint32
)

# Where a run was told to look besides links.
sources = Table(
    "sources",
    metadata,
    _id(),
    Column("is_seed", Integer, nullable=False),  # else it is in one of the site's sitemaps or its feed
    Column("is_ours", Integer, nullable=False, server_default="0"),  # only a sitemap that we wrote has it
    Column("lastmod", Text),
)

# The verdicts of the last settling: one packed array, indexed by URL id, for each name.
verdicts = Table(
    "verdicts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# What was published.
entries = Table(
    "entries",
    metadata,
    _id(),
    Column("section", Bytewise, nullable=False),
    Column("shard", Integer),
    Column("xml", Bytewise, nullable=False),  # empty for a URL of another tool's sitemap
    Column("size", Integer, nullable=False),
    Column("lastmod", Text),
    Index("entries_by_shard", "section", "shard", "size"),
)

# The last good state of each page that has been listed: see history.py.
history = Table(
    "history",
    metadata,
    _id(),
    Column("lastmod", Text),
    Column("source", Text),
    Column("changed_region", BigInteger),
    Column("moved_alone", Integer, nullable=False),
    Column("declared_date", Text),
    Column("sitemap_date", Text),
    Column("header_date", Text),
    Column("published_date", Text),
    Column("content_hash", BigInteger),
    Column("hash_version", Integer),
    Column("fingerprint", BigInteger),
    Column("regions", LargeBinary),
    Column("earlier_fingerprint", BigInteger),
    Column("earlier_lastmod", Text),
    Column("earlier_source", Text),
    Column("edits", Integer, nullable=False),
    Column("watched_since", BigInteger),
)

# How the last publication differs from the one before.
changes = Table(
    "changes",
    metadata,
    _id(),
    Column("kind", Text, nullable=False),
)

outbox = Table("outbox", metadata, Column("path", Bytewise, primary_key=True))

# What the site's own sitemaps say, for an audit.
sitemap_files = Table(
    "sitemap_files",
    metadata,
    Column("url", Bytewise, primary_key=True),
    Column("referenced_in", Text),
    Column("kind", Text),
    Column("entries", Integer, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("is_unverified", Integer),  # it could not be read this time
)

listings = Table(
    "listings",
    metadata,
    _id(),
    Column("file", Bytewise, nullable=False),
    Column("line", Integer, nullable=False),
    Column("lastmod", Bytewise),
    Column("alternates", Text),
)

# What the last audit saw of each listed page, to tell whether its lastmod is reliable.
sightings = Table(
    "sightings",
    metadata,
    _id(),
    Column("lastmod", Text),
    Column("content_hash", BigInteger),
    Column("hash_version", Integer),
    Column("seen", BigInteger),
    Column("regions", LargeBinary),
)

anchors = Table(
    "anchors",
    metadata,
    _id(),
    Column("data", LargeBinary, nullable=False),
    Column("has_unfollowed", Integer, nullable=False),
)

# URLs outside the crawl that a sitemap or `old_urls` names, and what fetching such URLs gave: see probes.py.
references = Table(
    "named_urls",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("url", Bytewise, primary_key=True),
    Column("source", Text),
    Column("line", Integer),
)

probes = Table(
    "probes",
    metadata,
    Column("url", Bytewise, primary_key=True),
    Column("is_done", Integer, nullable=False, index=True),
    Column("hops", Integer, nullable=False),
    Column("outcome", Integer, nullable=False),
    Column("status", Integer, nullable=False),
    Column("detail", Text),
    Column("target", Text),
    Column("alternates", Text),
)

findings = Table(
    "findings",
    metadata,
    _id("run"),
    Column("key", BigInteger, primary_key=True, autoincrement=False),  # the same for the same fault in every run
    Column("check_name", Text, nullable=False),
    Column("url", Bytewise, nullable=False),
    Column("source", Text),
    Column("line", Integer),
    Column("detail", Text, nullable=False),
    Column("links", Integer),
    Column("muted", Text),  # the reason, which may be empty
    Column("is_carried", Integer),  # 1 if it is from an earlier audit, and this one could not check it
)
