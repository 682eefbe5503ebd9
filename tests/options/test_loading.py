import pytest

from sitemapcrawl.errors import JobError
from sitemapcrawl.options import AUDIT, SITEMAP
from sitemapcrawl.options.loading import WITHHELD, convert, for_workers, gather
from sitemapcrawl.options.rules import Publication, Rule


@pytest.fixture
def load(tmp_path):
    def load(toml="", fallbacks=None, spider=SITEMAP, encoding="utf-8", **arguments):
        (config := tmp_path / "site.toml").write_text(toml, encoding=encoding)
        return convert(gather({"url": "example.com", "config": str(config), **arguments}, fallbacks), spider)

    return load


def test_an_argument_beats_the_file_which_beats_a_fallback(load):
    fallbacks = {"max_pages": 1, "retries": 1, "delay": 1}
    options = load("Max-Pages = 2\nretries = 2", fallbacks, max_pages="3", retries="")
    assert (options.max_pages, options.retries, options.delay, options.timeout) == (3, 2, 1, 30)


def test_one_file_serves_both_spiders(load):
    toml = 'gzip = false\nfail_on = "error"'
    sitemap, audit = load(toml), load(toml, spider=AUDIT)
    assert (sitemap.gzip, sitemap.fail_on, sitemap.out) == (False, None, "sitemaps/example.com")
    assert (audit.gzip, audit.fail_on, audit.out) == (True, "error", "audits/example.com")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(load, encoding):
    assert load('exclude = ["/café"]\r\n', encoding=encoding).exclude == ("/café",)


def test_paths_start_at_the_file(load, tmp_path):
    for name in ("a.txt", "my seeds.txt"):
        (tmp_path / name).touch()
    options = load('out = "public"\nstate = "~/state"\npriority_by = "links"\nseeds = "my seeds.txt"')
    assert (options.out, options.state, options.priority_by) == (str(tmp_path / "public"), "~/state", "links")
    assert options.seeds == (str(tmp_path / "my seeds.txt"),)
    long_path = "/" + "a" * 300
    for seeds in (f'["a.txt", "{long_path}"]', f'"a.txt {long_path}"'):
        assert load(f"seeds = {seeds}").seeds == (str(tmp_path / "a.txt"), long_path)


def test_rules_and_news(load):
    options = load("""
        news = {name = "The Post", language = "en_GB"}
        [[rules]]
        match = "/a /b"
        Priority = "0,7"
        changefreq = "Daily"
        [[rules]]
        match = ["/c"]
        shard = "Blog"
        news = true
    """)
    assert options.rules == (Rule(("/a", "/b"), 0.7, "daily"), Rule(("/c",), shard="blog", news=True))
    assert options.news == Publication("The Post", "en")


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("max_page = 5", r"`max_page` in .*site.toml. Did you mean `max_pages`"),
        ("max_pages = 0", "Bad value for `max_pages`"),
        ("fail_on = 'never'", "Bad value for `fail_on`"),
        ("out = 5", "Bad value for `out`"),
        ("filename = '../map'", "Bad value for `filename`"),
        ("\ndelay = 5s", "not valid TOML.*line 2"),
        ("staging = true", "needs `public_url`"),
        ("[rules]\nmatch = '/'", r"\[\[rules\]\]"),
        ("rules = [{priority = 1}]", "rule 1 needs `match`"),
        ("rules = [{match = '/'}, {match = '/', priority = nan}]", "rule 2, `priority`"),
        ("rules = [{match = '/', shard = '../a'}]", "rule 1, `shard`"),
        ("rules = [{match = '/', delay = 1}]", "unknown key `delay`"),
        ("rules = [{match = '/', news = true}]", r"\[news\] table"),
        ("index = false\nrules = [{match = '/', shard = 'a'}]", "index=false"),
        ("[news]\nname = 'Post'\nlanguage = 'English'", "`language`"),
    ],
)
def test_an_error_names_the_option(load, toml, message):
    with pytest.raises(JobError, match=message):
        load(toml)


def test_a_missing_url_or_file_is_named(load, tmp_path):
    with pytest.raises(JobError, match="`url` is required"):
        load(url="")
    with pytest.raises(JobError, match="Cannot read the `config` file"):
        load(config=str(tmp_path / "missing.toml"))


@pytest.mark.parametrize(
    ("written", "url", "auth"),
    [
        ("https://ann:p%40ss@example.com/a", "https://example.com/a", "ann:p@ss"),
        (" https://ann:p@ss@example.com", "https://example.com/", "ann:p@ss"),
        ("ann@example.org:p#ss@example.com", "https://example.com/", "ann@example.org:p#ss"),
        ("example.com/@ann", "https://example.com/@ann", None),
        ("example.com?to=ann@example.org", "https://example.com/?to=ann@example.org", None),
        ("example.com:81?to=ann@example.org", "https://example.com:81/?to=ann@example.org", None),
    ],
)
def test_credentials_in_the_url_become_auth(load, written, url, auth):
    options = load(url=written)
    assert (options.url, options.auth) == (url, auth)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("auth", "hunter2"),
        ("headers", "hunter2"),
        ("headers", "X-Key: hunter2é"),
        ("indexnow_key", "hunter2"),
        ("url", "ftp://ann:hunter2@example.com"),
        ("url", "https://ann:hunter2/x@example.com"),
        ("public_url", "ftp://ann@example.org:hunter2@example.com"),
    ],
)
def test_no_message_holds_a_secret(load, name, written):
    with pytest.raises(JobError, match=f"`{name}`") as raised:
        load(**{name: written})
    assert "hunter2" not in str(raised.value)


def test_workers_are_given_no_secret(monkeypatch):
    monkeypatch.setenv("A", "a")
    url = "https://ann:hunter2@example.com/"
    secrets = {"headers": {"A": "env:A", "B": "hunter2"}, "indexnow_key": "hunter2-key", "out": url, "state": url}
    written = gather({"url": url, "public_url": url, "seeds": [url], "only": f"/a {url}", **secrets})
    shared = for_workers(written)
    assert "hunter2" not in f"{shared} {convert(written, SITEMAP)}"
    assert (shared["auth"], shared["headers"], shared["seeds"]) == (WITHHELD, WITHHELD, ["https://example.com/"])


def test_workers_are_given_the_names_of_variables():
    written = {"auth": "ann:env:PASSWORD", "headers": "Authorization: Bearer env:TOKEN X-Key: env:KEY"}
    assert for_workers(written) == written
