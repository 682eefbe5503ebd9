import pytest

from sitemapcrawl.web.scope import Scope, folder_of


@pytest.mark.parametrize(
    ("path", "folder"),
    [
        ("/", "/"),
        ("/docs", "/docs/"),
        ("/docs/index.html", "/docs/"),
        ("/v1.2/", "/v1.2/"),
        ("/docs?x=a/b.c", "/docs/"),
    ],
)
def test_folder(path, folder):
    assert folder_of(path) == folder


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("https://shop.test/docs", "/docs"),
        ("https://shop.test/docs?a", "/docs?a"),
        ("http://www.shop.test/docs/a", "/docs/a"),
        ("https://shop.test/docs2", None),
        ("https://shop.test/", None),
        ("https://shop.test:8443/docs/", None),
        ("https://blog.shop.test/docs/", None),
        ("https://shop.test.other.test/docs/", None),
    ],
)
def test_the_site_is_a_folder_on_twin_origins(url, path):
    assert Scope.of("https://shop.test/docs").path_of(url) == path


def test_twins_share_a_key():
    assert Scope.of("http://www.shop.test/a").key == Scope.of("https://shop.test/a/").key
    assert Scope.of("https://shop.test/a").key != Scope.of("https://shop.test/b").key


@pytest.mark.parametrize(
    ("folder", "public_folder", "path", "listed"),
    [
        ("/", "/", "/a?b", "/a?b"),
        ("/", "/manual", "/", "/manual/"),
        ("/docs", "/", "/docs/a", "/docs/a"),
        ("/docs", "/manual/", "/docs/a", "/manual/a"),
        ("/docs", "/manual/", "/docs", "/manual"),
    ],
)
def test_one_origin_is_fetched_and_another_listed(folder, public_folder, path, listed):
    scope = Scope.of("http://stage.test:81" + folder, "https://shop.test" + public_folder)
    assert scope.url(path) == "http://stage.test:81" + path
    assert scope.loc(path) == "https://shop.test" + listed
    for url in (scope.url(path), scope.loc(path), "http://www.shop.test" + listed):
        assert scope.path_of(url) == path
    assert scope.loc("https://other.test/") == scope.url("https://other.test/") == "https://other.test/"
