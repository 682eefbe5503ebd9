import json
import ssl
from contextlib import closing

import pytest
import trustme

from sitemapcrawl.export.layout import Layout
from sitemapcrawl.ledger import entries, location
from sitemapcrawl.ledger.schema import outbox
from sitemapcrawl.options import SITEMAP
from sitemapcrawl.options.loading import convert
from sitemapcrawl.publish.indexnow import IndexNow
from sitemapcrawl.web.scope import Scope
from tests.website import Resource, Website, file, html, moved, status

KEY = "lighthouse-42"


def told(engine):
    return [json.loads(visit.body) for visit in engine.visits]


@pytest.fixture
def drain(site, elsewhere):
    """Adds paths to an outbox and drains it to `elsewhere`. Gives the notice, and how many still wait."""
    site.pages[f"/{KEY}.txt"], elsewhere.pages["/indexnow"] = file(f"\ufeff{KEY}\n"), status(200)
    with closing(location.connect(str(site.state), "ledger")) as db:
        db.transact(lambda: location.set_up(db, "site", SITEMAP))

        def run(*paths, **written):
            usual = {"url": site.origin, "indexnow_key": KEY, "indexnow_endpoint": elsewhere.origin + "/indexnow"}
            options = convert(usual | written, SITEMAP)
            db.transact(lambda: db.put(outbox, ("path",), [(path,) for path in paths]))
            site.visits, elsewhere.visits = [], []
            notice = IndexNow(db, Layout(options, Scope.of(options.url, options.public_url))).drain()
            assert KEY not in notice.message
            return notice, db.transact(lambda: entries.outbox_size(db))

        yield run


def test_an_empty_outbox_costs_no_request(drain, site, elsewhere):
    assert drain()[0].done
    assert site.visits == elsewhere.visits == []


def test_only_the_batches_that_were_not_accepted_are_sent_again(drain, site, elsewhere):
    answers = iter([200, 429, 202, 202])
    elsewhere.pages["/indexnow"] = lambda visit: status(next(answers))
    paths = [f"/{number}" for number in range(20_001)]
    notice, waiting = drain(*paths)
    assert (notice.done, waiting) == (False, 10_001)
    assert all(words in notice.message for words in ("10,000 URLs accepted", "429", "10,001 URLs"))
    accepted = told(elsewhere)[:1]
    notice, waiting = drain()
    assert (notice.done, waiting) == (True, 0)
    assert "yet to check the key" in notice.message
    accepted += told(elsewhere)
    assert [len(batch["urlList"]) for batch in accepted] == [10_000, 10_000, 1]
    assert {url for batch in accepted for url in batch["urlList"]} == {site.origin + each for each in paths}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (status(400), "malformed"),
        (status(403), "could not confirm the key"),
        (status(422), "do not suit the host"),
        (status(503), "503"),
        (moved("/other", 307), "307"),
        (Resource(fault="reset"), "could not be reached"),
        (Resource(fault="drip"), "`timeout`"),
    ],
)
def test_a_failure_keeps_the_urls(drain, elsewhere, answer, words):
    elsewhere.pages["/indexnow"] = answer
    notice, waiting = drain("/a", timeout="1s")
    assert (notice.done, waiting, elsewhere.requested) == (False, 1, ["/indexnow"])
    assert words in notice.message


def test_nothing_is_sent_until_the_site_serves_the_key(drain, site, elsewhere):
    answers = {
        "status 404": status(404),
        "holds something else": html(text=KEY),
        "another origin": moved(f"{elsewhere.origin}/{KEY}.txt"),
        "too many times": moved(f"/{KEY}.txt"),
    }
    for words, answer in answers.items():
        site.pages[f"/{KEY}.txt"] = answer
        notice, waiting = drain("/a")
        assert (notice.done, waiting, elsewhere.visits) == (False, 1, [])
        assert words in notice.message
    site.pages = {f"/{KEY}.txt": moved("/files/key"), "/files/key": file(KEY)}
    assert drain()[1] == 0


def test_a_key_covers_only_its_folder(drain, site, elsewhere):
    site.pages = {f"/docs/{KEY}.txt": file(KEY)}
    notice, waiting = drain("/docs", "/docs/a", url=site.origin + "/docs")
    assert told(elsewhere) == [
        {
            "host": site.origin.removeprefix("http://"),
            "key": KEY,
            "keyLocation": f"{site.origin}/docs/{KEY}.txt",
            "urlList": [site.origin + "/docs/a"],
        }
    ]
    assert elsewhere.visits[0].headers["Content-Type"] == "application/json; charset=utf-8"
    assert waiting == 0 and "1 URL left out" in notice.message

    notice, waiting = drain("/a", sitemap_url=site.origin + "/docs/")
    assert waiting == 1 and "copy it there" in notice.message
    site.pages[f"/{KEY}.txt"] = file(KEY)
    assert drain(sitemap_url=site.origin + "/docs/")[1] == 0
    assert told(elsewhere)[0]["keyLocation"] == f"{site.origin}/{KEY}.txt"


def test_the_users_headers_go_to_the_crawled_origin_alone(drain, site, elsewhere):
    def private(visit):
        return [visit.headers["User-Agent"] == "mine", "X-Pass" in visit.headers, "Authorization" in visit.headers]

    options = {"user_agent": "mine", "headers": "X-Pass: word", "auth": "me:word"}
    drain("/a", **options)
    assert all(private(site.visits[0])) and not any(private(elsewhere.visits[0]))
    assert site.visits[0].headers.get_all("User-Agent") == ["mine"]
    elsewhere.pages[f"/{KEY}.txt"] = file(KEY)
    drain("/a", public_url=elsewhere.origin, **options)
    assert [any(private(visit)) for visit in elsewhere.visits] == [False, False]
    assert json.loads(elsewhere.visits[1].body)["urlList"] == [elsewhere.origin + "/a"]


def test_certificates_are_checked_unless_that_is_switched_off(drain, tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with closing(Website(tmp_path / "secure", context)) as secure:
        secure.pages[f"/{KEY}.txt"] = file(KEY)
        notice, waiting = drain("/a", url=secure.origin)
        assert waiting == 1 and "certificate" in notice.message
        assert drain(url=secure.origin, verify_tls="false")[1] == 0


def test_a_first_sitemap_is_no_change_to_tell_of(site, elsewhere):
    site.tree(3)
    site.pages[f"/{KEY}.txt"], elsewhere.pages["/indexnow"] = file(KEY), status(200)
    options = {"indexnow_key": KEY, "indexnow_endpoint": elsewhere.origin + "/indexnow"}
    site.crawl(**options).ok()
    assert told(elsewhere) == []
    site.pages["/n/1"] = html(text="Edited")
    site.crawl(**options).ok()
    assert [each["urlList"] for each in told(elsewhere)] == [[site.origin + "/n/1"]]
