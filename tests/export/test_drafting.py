from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.dates import DAY, w3c
from tests.settle.sites import NOW, Night, seen


def test_drafting_notes_what_was_added_changed_and_removed(team):
    pages = {"/": seen("/a", "/b", "/c"), "/a": seen(content_hash=1), "/b": seen(), "/c": seen(outcome=Outcome.GONE)}
    assert Night(team, pages).drafter.changes == {"added": 3}
    night = Night(team, pages | {"/a": seen(content_hash=2), "/b": pages["/c"], "/c": seen()}, NOW + DAY)
    assert night.drafter.changes == {"added": 1, "changed": 1, "removed": 1}
    assert night.lastmods["/a"] == w3c(NOW + DAY)


def test_an_unchanged_site_gives_the_same_entries(team):
    pages = {"/": seen("/a"), "/a": seen(content_hash=1, header_date="2020-05-05T00:00:00+00:00")}
    first, second = Night(team, pages), Night(team, pages, NOW + DAY)
    assert second.entries == first.entries and not second.drafter.changes
    assert "<lastmod>2020-05-05T00:00:00+00:00</lastmod>" in second.entries["/a"].xml
