from sitemapcrawl.audit.catalogue import all_checks
from tests.audit import test_dates, test_elsewhere, test_files, test_pages, test_trust


def test_every_check_is_seen_to_fire():
    """Those tests compare all the findings, so each check is also seen to keep quiet on what is sound."""
    fired = {case[0] for case in test_files.CASES}
    fired |= {*test_pages.FAULTS, *test_pages.ENDLESS_FAULTS, *test_dates.AT_FIRST, *test_dates.LATER}
    fired |= {*test_trust.FAULTS, *test_elsewhere.OLD_FAULTS}
    assert fired == {check.name for check in all_checks()}
