"""Looking into a site's ledger between runs, and making it older."""

import sqlite3
from contextlib import closing

from sitemapcrawl.web.dates import DAY


def query(site, statement, *values):
    [ledger] = site.state.glob("*.sqlite")
    with closing(sqlite3.connect(ledger)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def let_days_pass(site, days):
    seconds = int(days * DAY)
    query(site, "UPDATE pages SET fetched = fetched - ?1, failing_since = failing_since - ?1", seconds)
    query(site, "UPDATE runs SET summary = json_remove(summary, '$.peaks') WHERE ? >= 7", days)
    query(site, "UPDATE history SET watched_since = watched_since - ?", seconds)


def pages_asked(site, status=None):
    """Without robots.txt, sitemaps and the probe for soft 404s."""
    visits = [visit for visit in site.visits if not visit.path.startswith(("/robots.txt", "/sitemap"))]
    return {visit.path for visit in visits if status in (None, visit.status)}
