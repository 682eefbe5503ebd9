import pytest

from sitemapcrawl.options.rules import Publication
from sitemapcrawl.protocol.extensions.news import News
from sitemapcrawl.web.dates import DAY, moment_of
from tests.protocol.extended import HOSTILE, fields, json_ld, metas, parse, problems, read, write

DATE = "2024-03-01T06:00:00+00:00"
PAPER = Publication("Tea & <Times>", "en")
SOUND = (
    "<news:news><news:publication><news:name>Times</news:name><news:language>en</news:language></news:publication>"
    f"<news:publication_date>{DATE}</news:publication_date><news:title>Harvest</news:title></news:news>"
)


def written(data, age=0, **more):
    return write(News, data, now=moment_of(DATE) + age, news=PAPER, **more)


@pytest.mark.parametrize(
    ("html", "data"),
    [
        (json_ld({"headline": "Best", "datePublished": DATE}) + metas({"og:title": "Next"}), ["Best", DATE]),
        (metas({"og:title": "Next", "article:published_time": "2024-03-01T08:00+02:00"}), ["Next", DATE]),
        ("<title>Last</title>" + metas({"article:published_time": "2024-03-01"}), ["Last", "2024-03-01"]),
        ("<title>Last</title>" + json_ld({"@type": "Comment", "datePublished": DATE}), []),
        (json_ld({"headline": "Undated", "datePublished": "today", "dateModified": DATE}), []),
        (json_ld({"headline": "\x02", "datePublished": DATE}), []),
        (None, []),
    ],
)
def test_where_the_title_and_date_come_from(html, data):
    assert read(News, html) == data


@pytest.mark.parametrize(("age", "count"), [(-DAY, 0), (0, 1), (2 * DAY, 1), (2 * DAY + 1, 0)])
def test_an_article_is_news_for_two_days(age, count):
    assert len(written(["Harvest", DATE], age)) == count


def test_only_a_rule_makes_a_page_news():
    assert written(["Harvest", DATE], is_news=False) == []


def test_the_entry_keeps_text_as_text():
    [news] = written(read(News, json_ld({"headline": HOSTILE, "datePublished": DATE})))
    assert fields(news) == {"name": PAPER.name, "language": "en", "publication_date": DATE, "title": HOSTILE}
    assert problems(News, [news]) == []


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (SOUND * 2, "more than one"),
        (SOUND.replace("Times", ""), "no news:name"),
        (SOUND.replace("Harvest", " "), "no news:title"),
        (SOUND.replace(">en<", ">en-GB<"), "news:language"),
        (SOUND.replace("+00:00", ""), "not a W3C date"),
    ],
    ids=["twice", "name", "title", "language", "date"],
)
def test_what_validate_refuses(xml, message):
    [problem] = problems(News, parse(xml))
    assert message in problem
