from tests.jobs.history import let_days_pass
from tests.website import html, status


def test_pages_that_recheck_after_skips_do_not_dilute_the_failures(site):
    site.tree(200, branches=200)
    site.crawl().ok()
    new = [f"/new/{number}" for number in range(12)]
    site.pages |= dict.fromkeys(new, status(500))
    let_days_pass(site, 0.1)
    site.crawl(recheck_after="14d", seeds=" ".join(new), retries=0).refused("12 of 13 URLs failed")


def test_no_trap_undoes_a_cut_although_the_pages_are_unchanged(site):
    variants = [f"/lamp?from={number}" for number in range(110)]
    site.pages = {"/": html("/hub", etag=True), "/hub": html(*variants, etag=True), "/lamp": html("/late", etag=True)}
    site.pages |= {path: html(text="A lamp", head=f"<!-- {path} -->") for path in variants}
    site.pages |= {"/late": html("/lamp?from=late", etag=True), "/lamp?from=late": html()}
    assert site.crawl().listed == {"/", "/hub", "/lamp", "/late"}
    assert "/lamp?from=late" in site.crawl(no_trap="/lamp?*from=").listed


def test_dead_links_do_not_dilute_the_failures_of_listed_pages(site):
    site.tree(13, branches=13)
    site.pages["/"].links += tuple(f"/dead/{number}" for number in range(8))
    site.crawl().ok()
    site.pages |= {f"/n/{number}": status(500) for number in range(1, 10)}
    site.crawl(retries=0).refused("9 of 13 listed URLs failed")
