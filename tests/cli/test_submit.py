import json
from contextlib import closing
from urllib.parse import parse_qs, unquote

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from google.auth import jwt

from sitemapcrawl.cli import main
from sitemapcrawl.publish.searchconsole import narrowest_property
from tests.website import Website, file, html, status

KEY = "lighthouse-42"
ACCOUNT = "robot@project.example"
SITES = "/webmasters/v3/sites"


def as_json(value, code=200):
    return file(json.dumps(value), "application/json", status=code)


def api_error(code, message):
    return as_json({"error": {"code": code, "message": message}}, code)


class Google:
    """The token endpoint and the Search Console API, for one service account."""

    def __init__(self, server, properties):
        self.server, self.properties, self.submitted = server, properties, []
        self.reading = {"isPending": True, "errors": "0", "warnings": "0"}
        key = rsa.generate_private_key(65537, 2048)
        self._public_key = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
        private_key = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
        account = {"type": "service_account", "client_email": ACCOUNT, "token_uri": server.origin + "/token"}
        self.key_file = server.folder / "key.json"
        self.key_file.write_text(json.dumps(account | {"private_key": private_key}))
        server.pages, server.otherwise = {"/token": self._token}, self._api

    def _token(self, visit):
        claims = jwt.decode(parse_qs(visit.body.decode())["assertion"][0], self._public_key)
        if (claims["iss"], claims["scope"]) != (ACCOUNT, "https://www.googleapis.com/auth/webmasters"):
            return as_json({"error": "invalid_scope"}, 400)
        return as_json({"access_token": "granted", "expires_in": 3599, "token_type": "Bearer"})

    def _api(self, visit):
        if visit.headers["Authorization"] != "Bearer granted":
            return api_error(401, "Request had invalid authentication credentials.")
        if visit.path == SITES:
            known = [{"siteUrl": name, "permissionLevel": level} for name, level in self.properties.items()]
            return as_json({"siteEntry": known} if known else {})
        name, _, sitemap = map(unquote, visit.path.removeprefix(SITES + "/").split("/"))
        if self.properties.get(name) not in ("siteOwner", "siteFullUser"):
            return api_error(403, f"User does not have sufficient permission for site '{name}'.")
        if visit.method == "GET":
            return as_json({"path": sitemap, **self.reading}) if self.reading else api_error(404, "Not found.")
        if visit.headers.get_all("Content-Length") != ["0"]:
            return status(411)
        self.submitted.append((name, sitemap))
        return status(204)


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    with closing(Website(tmp_path_factory.mktemp("submit") / "site")) as site:
        site.tree(3)
        site.crawl(filename="map", sitemap_url=site.origin + "/maps/").ok()
        yield site


@pytest.fixture
def google(published, elsewhere):
    published.pages["/maps/map.xml"] = file(published.files["map.xml"], "application/xml")
    properties = {"https://other.example/": "siteOwner", published.origin + "/": "siteFullUser"}
    return Google(elsewhere, properties)


def submit(site, server, *words, key_file=None):
    endpoints = ["--google-endpoint", server.origin, "--indexnow-endpoint", server.origin + "/indexnow"]
    words = ["submit", site.origin, "--state", str(site.state), *endpoints, *map(str, words)]
    environment = {"GOOGLE_APPLICATION_CREDENTIALS": key_file and str(key_file)}
    return CliRunner().invoke(main, words, env=environment, catch_exceptions=False)


def test_it_submits_and_shows_what_google_found(published, google):
    result = submit(published, google.server, "--credentials", google.key_file, "--headers", "X-Pass: word")
    assert result.exit_code == 0 and "yet to process" in result.output and "Errors" not in result.output
    assert google.submitted == [(published.origin + "/", published.origin + "/maps/map.xml")]
    assert "X-Pass" in published.visits[-1].headers
    assert not any("X-Pass" in visit.headers for visit in google.server.visits)

    google.properties["sc-domain:example.com"] = "siteOwner"
    contents = [{"type": "web", "submitted": "1200"}, {"type": "image", "submitted": "7"}]
    google.reading = {"lastDownloaded": "2026-05-01T04:00:00Z", "errors": "2", "warnings": "1", "contents": contents}
    result = submit(published, google.server, "--property", "sc-domain:example.com", key_file=google.key_file)
    assert google.submitted[1][0] == "sc-domain:example.com"
    assert all(words in result.output for words in ("2026-05-01", "1,200 web, 7 image", "Errors: 2, warnings: 1"))

    google.reading = None
    result = submit(published, google.server, key_file=google.key_file)
    assert result.exit_code == 0 and "counts could not be read" in result.output


@pytest.mark.parametrize(("live", "words"), [(status(404), "status 404"), (file("<urlset/>"), "is not the file")])
def test_an_index_that_is_not_live_is_not_submitted(published, google, live, words):
    published.pages["/maps/map.xml"] = live
    result = submit(published, google.server, key_file=google.key_file)
    assert result.exit_code == 1 and words in result.stderr
    assert google.server.visits == []


@pytest.mark.parametrize(
    ("path", "answer", "words"),
    [
        ("/token", as_json({"error": "invalid_grant", "error_description": "Invalid JWT"}, 400), "invalid_grant"),
        ("/token", html(), "no token"),
        ("/token", as_json({"access_token": "expired"}), "401"),
        (SITES, as_json({}), f"add {ACCOUNT}"),
        (SITES, api_error(429, "Quota exceeded\x1b[2J"), "429: Quota exceeded\\x1b[2J"),
        (SITES, html(), "not a response of the Search Console API"),
        (SITES, html(fault="reset"), "could not be reached"),
    ],
)
def test_googles_refusals_are_told_in_words(published, google, path, answer, words):
    google.server.pages[path] = answer
    result = submit(published, google.server, key_file=google.key_file)
    assert result.exit_code == 1 and words in result.stderr
    assert google.submitted == []


def test_a_property_without_the_right_to_submit_names_the_account(published, google):
    google.properties = {published.origin + "/": "siteRestrictedUser"}
    for words in ([], ["--property", published.origin + "/"]):
        result = submit(published, google.server, *words, key_file=google.key_file)
        assert result.exit_code == 1 and f"add {ACCOUNT}" in result.stderr


def test_a_bad_key_file_stops_it_before_any_request(published, google):
    good = google.key_file.read_text()
    assert "nobody to tell" in submit(published, google.server).stderr
    assert "Cannot read" in submit(published, google.server, key_file=published.folder / "none.json").stderr
    pasted = submit(published, google.server, key_file=good)
    assert "the key itself" in pasted.stderr and "MII" not in pasted.output
    for bad in ("", "[]", good.replace("service_account", "authorized_user"), good.replace("MII", "?")):
        google.key_file.write_text(bad)
        result = submit(published, google.server, key_file=google.key_file)
        assert result.exit_code == 1 and "not a service account's JSON key" in result.stderr
    assert google.server.visits == []


def test_it_drains_what_a_run_could_not_send_even_if_google_refuses(site, elsewhere):
    paths, google = site.tree(3), Google(elsewhere, {})
    elsewhere.pages["/indexnow"] = status(503)
    output = (
        site.crawl(indexnow_key=KEY, indexnow_all=True, indexnow_endpoint=elsewhere.origin + "/indexnow").ok().output
    )
    assert "does not serve the key yet" in output and KEY not in output
    site.pages |= {f"/{name}": file(data) for name, data in site.files.items()}
    assert submit(site, elsewhere, "--indexnow-key", KEY).exit_code == 1

    elsewhere.pages["/indexnow"] = status(200)
    result = submit(site, elsewhere, "--indexnow-key", KEY, key_file=google.key_file)
    assert result.exit_code == 1 and "3 URLs accepted" in result.stdout
    assert set(json.loads(elsewhere.visits[-1].body)["urlList"]) == {site.origin + path for path in paths}
    result = submit(site, elsewhere, "--indexnow-key", KEY)
    assert result.exit_code == 0 and "nothing new" in result.stdout


def test_the_narrowest_property_that_holds_the_site_is_chosen():
    properties = ["sc-domain:example.com", "https://www.example.com/", "https://www.example.com/docs/"]
    assert narrowest_property(properties, "https://www.example.com/docs/") == properties[2]
    assert narrowest_property(properties, "https://www.example.com/docs/", "https://www.example.com/s") == properties[1]
    assert narrowest_property(properties, "http://shop.example.com/") == properties[0]
    assert narrowest_property(properties, "https://notexample.com/") is None
