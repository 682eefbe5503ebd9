from tests.website import html


def test_only_remakes_the_entries_whose_depth_or_options_have_changed(site):
    site.pages = {"/": html("/a"), "/a": html("/b"), "/b": html("/c"), "/c": html("/d"), "/d": html()}
    assert site.crawl().tag("priority")["/c"] == "0.4"
    site.pages["/"] = html("/a", "/c")
    assert site.crawl(only="/").tag("priority") == {"/": "1.0", "/a": "0.8", "/b": "0.6", "/c": "0.8", "/d": "0.6"}
    assert set(site.crawl(only="/", priority_by="none").tag("priority").values()) == {None}
