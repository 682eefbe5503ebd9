"""Articles of the last two days, on the pages that a rule calls news. Stored as [title, date of publication]."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from sitemapcrawl.content.declarations import structured_texts
from sitemapcrawl.content.document import Document
from sitemapcrawl.protocol.extensions.base import (
    Extension,
    Source,
    Subject,
    child_problems,
    element,
    is_w3c_date,
    plain_text,
)
from sitemapcrawl.protocol.finding import Finding, invalid
from sitemapcrawl.protocol.limits import NEWS_LANGUAGE, NEWS_NAMESPACE, NEWS_SECTION
from sitemapcrawl.web.dates import DAY, in_future, moment_of, parse_date
from sitemapcrawl.web.directives import read_directives
from sitemapcrawl.web.headers import robots_headers

FRESH_FOR = 2 * DAY
LONGEST_TITLE = 500
ROBOT = "googlebot-news"


class News(Extension):
    name = "news"
    prefix = "news"
    namespace = NEWS_NAMESPACE
    section = NEWS_SECTION

    def read(self, source: Source) -> list[str]:
        document = source.document
        if document is None or _is_barred(source, document):
            return []
        written = [*structured_texts(document, "datePublished"), *document.metas.get("article:published_time", ())]
        date = next(filter(None, map(parse_date, written)), None)
        titles = (*structured_texts(document, "headline"), document.meta("og:title"), document.title)
        title = next(filter(None, map(plain_text, titles)), None)
        return [title[:LONGEST_TITLE], date] if title and date else []

    def write(self, data: Any, subject: Subject) -> str:
        title, date = data
        if not subject.is_news or subject.now - moment_of(date) > FRESH_FOR or in_future(date, subject.now):
            return ""
        if not subject.may_fetch(subject.path, "news"):
            return ""
        publication = element("news:name", self.options.news.name) + element(
            "news:language", self.options.news.language
        )
        article = element("news:publication_date", date) + element("news:title", title)
        return f"<news:news><news:publication>{publication}</news:publication>{article}</news:news>"

    def carry_over(self, xml: str, now: float) -> str:
        found = re.search(r"<news:publication_date>([^<]*)", xml)
        date = parse_date(found[1]) if found else None
        return super().carry_over(xml, now) if date and now - moment_of(date) <= FRESH_FOR else ""

    @classmethod
    def validate(cls, elements: list["etree._Element"], loc: str) -> Iterator[Finding]:
        if len(elements) > 1:
            yield invalid("It has more than one news:news.")
        yield from child_problems(
            elements[0], "news", "publication access genres publication_date title keywords stock_tickers"
        )
        paths = ("{*}publication/{*}name", "{*}publication/{*}language", "{*}publication_date", "{*}title")
        name, language, date, title = ((elements[0].findtext(path) or "").strip() for path in paths)
        yield from (
            invalid(f"Its news:news has no news:{tag}.") for tag, text in (("name", name), ("title", title)) if not text
        )
        if not re.fullmatch(NEWS_LANGUAGE, language):
            yield invalid(f"news:language {language[:60]!r} is not an ISO 639 code, zh-cn or zh-tw.")
        if not is_w3c_date(date):
            yield invalid(f"news:publication_date {date[:60]!r} is not a W3C date.")


def _is_barred(source: Source, document: Document) -> bool:
    return read_directives(
        *document.metas.get(ROBOT, ()),
        *(
            value
            for value in robots_headers(source.headers, [ROBOT])
            if value not in robots_headers(source.headers, [])
        ),
    ).noindex
