import threading

import logparser

from tests.scrapyd import EGG_VERSION, running_scrapyd, wait_until
from tests.website import Result, html

TOKEN = "token-in-the-environment"


def test_the_deployed_egg_crawls_sites_side_by_side_and_resumes_a_cancelled_job(site, elsewhere, tmp_path):
    paths, other_paths = site.tree(60), elsewhere.tree(20)
    released = threading.Event()
    site.pages["/n/59"] = lambda visit: released.wait(90) and html()
    options = {"url": site.origin, "out": site.out, "headers": "X-Token: env:TOKEN"}
    with running_scrapyd(tmp_path, TOKEN=TOKEN) as scrapyd:
        held = scrapyd.schedule(**options)
        beside = scrapyd.schedule(url=elsewhere.origin, out=elsewhere.out, workers=2)
        log = scrapyd.finish(beside)
        assert Result(0, log, elsewhere).listed == other_paths
        assert "Listed 20 URLs" in log and f"Sitemap: {elsewhere.origin}/sitemap.xml" in log
        stats = logparser.parse(log)
        assert stats["finish_reason"] == "finished" and stats["pages"] > 0 and stats["items"] > 0

        wait_until(lambda: paths <= set(site.requested))
        assert scrapyd.call("cancel", job=held)["prevstate"] == "running"
        assert "the same command resumes" in scrapyd.finish(held)
        assert not site.files

        released.set()
        site.visits = []
        log = scrapyd.finish(scrapyd.schedule(**options))
        assert Result(0, log, site).listed == paths
        assert "Resumed" in log and len(site.visits) < 20
        assert "Unknown option `max_page`" in scrapyd.finish(scrapyd.schedule(**options, max_page=1))

    assert {visit.headers["X-Token"] for visit in site.visits} == {TOKEN}
    assert all(
        f"sitemapcrawl/{EGG_VERSION} " in visit.headers["User-Agent"] for visit in site.visits + elsewhere.visits
    )
    assert not any(TOKEN.encode() in path.read_bytes() for path in scrapyd.folder.rglob("*") if path.is_file())
