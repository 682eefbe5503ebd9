import pytest

from sitemapcrawl.export.lastmod import date_page, is_template_change
from sitemapcrawl.ledger.entries import Entry, Facts
from sitemapcrawl.web.dates import moment_of

MARCH, APRIL, MAY, JUNE = (f"2023-{month:02}-01T00:00:00+00:00" for month in (3, 4, 5, 6))
SEEN_IN_JUNE = Facts(int(moment_of(JUNE)), 0, None, None, content_hash=1, hash_version=1, extras=None)
PUBLISHED = Entry("", 1, "", 0, APRIL, APRIL, content_hash=1, hash_version=1, watched_since=int(moment_of(APRIL)))


def dating(before, *, template_changed=False, is_html=True, **facts):
    return date_page(SEEN_IN_JUNE._replace(**facts), before, template_changed=template_changed, is_html=is_html)


def test_at_first_sight_the_page_beats_the_header_and_no_date_is_made_up():
    assert dating(None, declared_date=MARCH, header_date=MAY) == (MARCH, False)
    assert dating(None, header_date=MAY) == (MAY, False)
    assert dating(None) == (None, False)


def test_the_same_content_keeps_its_date_whatever_the_header_says():
    assert dating(PUBLISHED, header_date=MAY) == (APRIL, False)


@pytest.mark.parametrize(("header", "lastmod"), [(MAY, MAY), (APRIL, JUNE), (MARCH, JUNE), (None, JUNE)])
def test_an_edit_takes_a_header_that_moved_forward_else_the_time_of_the_fetch(header, lastmod):
    assert dating(PUBLISHED, content_hash=2, header_date=header) == (lastmod, True)


def test_a_new_header_cannot_date_an_edit_before_the_old_content_was_seen():
    assert dating(PUBLISHED._replace(lastmod=None, header_date=None), content_hash=2, header_date=MARCH) == (JUNE, True)


@pytest.mark.parametrize("cause", [{"template_changed": True}, {"hash_version": 2}, {"is_html": False}])
def test_a_difference_that_is_no_edit_moves_nothing(cause):
    assert dating(PUBLISHED, content_hash=2, **cause) == (APRIL, False)


def test_a_template_change_is_most_of_twenty_pages_or_more():
    assert [is_template_change(*counts) for counts in ((19, 19), (20, 10), (20, 11))] == [False, False, True]
