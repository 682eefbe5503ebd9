from tests.audit.samples import paths_by_check, served
from tests.website import html

AT_FIRST = {"lastmod-future": ["/planned"], "lastmod-stale": ["/revised"], "lastmod-uniform": ["/stamped.xml"]}
LATER = {"lastmod-stale": ["/edited", "/revised"], "lastmod-churn": ["/rebuilt"], "lastmod-uniform": ["/stamped.xml"]}


def declaring(date):
    return html(head=f'<meta property="article:modified_time" content="{date}">')


def test_dates_are_held_against_the_pages_and_against_the_last_audit(site):
    def publish(name, dates):
        site.pages[name] = served(site, *((path, f"<lastmod>{date}</lastmod>") for path, date in dates.items()))

    def audit():
        publish("/sitemap.xml", dates)
        return site.crawl("audit", sitemaps="/stamped.xml /manual.xml").ok().output

    stamped, manual = ([f"/{name}/{number}" for number in range(20)] for name in ("stamped", "manual"))
    dates = dict.fromkeys(["/", "/revised", "/edited", "/rebuilt", "/honest", "/agreed"], "2022-04-05")
    dates["/planned"] = "2999-01-01"
    site.pages = {path: html() for path in [*dates, *stamped]} | dict.fromkeys(manual, declaring("2021-02-03"))
    site.pages |= {"/revised": declaring("2022-09-01"), "/agreed": declaring("2022-04-05T23:30:00-08:00")}
    site.pages["/"] = html(*site.pages)
    publish("/stamped.xml", {path: f"2023-01-01T10:00:{second:02}Z" for second, path in enumerate(stamped)})
    publish("/manual.xml", dict.fromkeys(manual, "2021-02-03"))
    assert "Since the last audit" not in audit()
    assert paths_by_check(site) == AT_FIRST

    site.pages |= {"/edited": html(text="Other words"), "/honest": html(text="New words")}
    dates |= {"/rebuilt": "2022-10-01", "/honest": "2022-10-01", "/planned": "2022-04-05"}
    assert "Since the last audit: 2 new, 1 fixed" in audit()
    assert paths_by_check(site) == LATER

    dates["/revised"] = "2022-09-01"  # catching up is no churn
    assert "Since the last audit: 0 new, 2 fixed" in audit()
    assert paths_by_check(site) == {"lastmod-stale": ["/edited"], "lastmod-uniform": ["/stamped.xml"]}
