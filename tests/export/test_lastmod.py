import pytest

from sitemapcrawl.export.lastmod import HEADER, PAGE, Dates, Trust, date_of_edit, date_of_same, first_date, stamp_hours
from sitemapcrawl.ledger.history import History
from sitemapcrawl.web.dates import moment_of

MARCH, APRIL, MAY, JUNE = (f"2023-{month:02}-01T00:00:00+00:00" for month in (3, 4, 5, 6))
IN_JUNE = int(moment_of(JUNE))
BEFORE = History(APRIL, HEADER, header_date=APRIL, content_hash=1, watched_since=int(moment_of(APRIL)))


def test_at_first_sight_the_best_source_counts_and_no_date_is_made_up():
    assert first_date(Dates(page=MARCH, header=MAY), Trust(), None).lastmod == MARCH
    assert first_date(Dates(header=MAY, publication=MARCH), Trust(), None).lastmod == MAY
    assert first_date(Dates(header=MAY, publication=MARCH), Trust({HEADER: {MAY[:13]}}), None).lastmod == MARCH
    assert first_date(Dates(), Trust(), None).lastmod is None
    assert first_date(Dates(), Trust(), IN_JUNE).lastmod == JUNE


def test_the_same_content_keeps_its_date_whatever_the_header_says():
    assert date_of_same(Dates(header=MAY), BEFORE, Trust()) == (APRIL, HEADER, False)


def test_the_page_may_move_its_own_date_but_not_twice_in_a_row_for_nothing():
    before = BEFORE._replace(declared_date=APRIL)
    assert date_of_same(Dates(page=MAY), before, Trust()) == (MAY, PAGE, True)
    assert date_of_same(Dates(page=MAY), before._replace(moved_alone=1), Trust()).lastmod == APRIL
    assert date_of_same(Dates(page=MAY), before, Trust(restless={PAGE})).lastmod == APRIL


def test_a_first_date_for_an_old_page_is_no_edit():
    assert date_of_same(Dates(page=MARCH), History(content_hash=1), Trust()) == (MARCH, PAGE, False)


@pytest.mark.parametrize(("header", "lastmod"), [(MAY, MAY), (APRIL, JUNE), (MARCH, JUNE), (None, JUNE)])
def test_an_edit_takes_a_header_that_moved_forward_else_the_time_of_the_fetch(header, lastmod):
    assert date_of_edit(Dates(header=header), BEFORE, IN_JUNE).lastmod == lastmod


def test_a_new_header_cannot_date_an_edit_before_the_old_content_was_seen():
    assert date_of_edit(Dates(header=MARCH), BEFORE._replace(lastmod=None, header_date=None), IN_JUNE).lastmod == JUNE


def test_a_stamp_is_a_third_of_the_pages_and_may_run_into_the_next_hour():
    others = [(f"2020-01-{day:02}", 2) for day in range(1, 21)]
    assert stamp_hours([*others, ("2023-05-01T09", 12), ("2023-05-01T10", 12)]) == {"2023-05-01T09", "2023-05-01T10"}
    assert not stamp_hours([*others, ("2023-05-01T09", 12)])
    assert not stamp_hours([("2023-05-01T09", 9)])
