import random
from email.utils import formatdate

import pytest

from sitemapcrawl.web.dates import evidence, moment_of, parse_date, w3c

NOON = "2024-05-10T12:00:00+00:00"


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Fri, 10 May 2024 12:00:00 GMT", NOON),
        ("Friday, 10-May-24 05:00:00 PDT", NOON),
        (" 2024-05-10t14:00:00.123+0200 ", NOON),
        ("2024-05-10 12:00:00 UTC", NOON),
        ("2024-05-10T12:00", "2024-05-10"),
        *((text, None) for text in ("", "0", "yesterday", "2024-02-30", "0001-01-01T00:00+14:00", "\ud800")),
    ],
)
def test_parse(text, date):
    assert parse_date(text) == date


@pytest.mark.parametrize(
    ("text", "served", "believed"),
    [
        ("2024-05-10T11:59:58Z", NOON, True),
        ("2024-05-10T11:59:59Z", NOON, False),
        ("2024-05-10T11:59:59Z", None, False),
        ("2024-05-10T09:00:00Z", "2024-05-10T09:00:00Z", False),
        ("2024-05-11", NOON, True),  # it is that day in the Pacific
        ("2024-05-12", NOON, False),
        ("1970-01-01T00:00:01Z", NOON, False),
        ("1980-01-01", NOON, False),
    ],
)
def test_evidence(text, served, believed):
    assert evidence(text, served, moment_of(NOON)) == (parse_date(text) if believed else None)


def test_both_forms_give_back_their_moment():
    for moment in random.Random(4).sample(range(2**31), 300):
        assert moment_of(parse_date(formatdate(moment, usegmt=True))) == moment_of(parse_date(w3c(moment))) == moment
