from tests.report.reading import chart, table, visible_urls
from tests.website import html


def test_reports_of_published_dry_and_refused_runs(site, view):
    report = site.folder / "report"
    site.tree(20, branches=20)
    site.crawl(report=report).ok()
    assert len(table(report / "changes.csv")) == 20

    del site.pages["/n/1"]
    site.pages |= {"/n/2": html("/new"), "/new": html()}
    site.crawl(report=report, dry_run=True).ok()
    page = view(report)
    assert "Dry run" in page.inner_text("#verdict") and table(report / "changes.csv") == []
    page.locator(".figure", has_text="Would be added").locator("a").click()
    assert visible_urls(page) == ["/new"]

    site.crawl(report=report).ok()
    changes = {row["url"].removeprefix(site.origin): row for row in table(report / "changes.csv")}
    assert {path: row["change"] for path, row in changes.items()} == {"/new": "added", "/n/1": "removed"}
    assert "404" in changes["/n/1"]["detail"]
    assert sum(row["listed"] == "True" for row in table(report / "pages.csv")) == 20
    page = view(report)
    assert chart(page, "Outcomes") == {"ok": "20", "gone": "1"}
    assert "changed" in page.inner_text("#files tbody")
    page.select_option("#by-standing", "left-out")
    assert visible_urls(page) == ["/n/1"]

    site.pages = {"/": site.pages["/"]}
    site.crawl(report=report).refused("nothing was published")
    assert "max_shrink" in view(report).inner_text("#verdict")
