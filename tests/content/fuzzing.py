"""Random markup for the reader. `python -m tests.content.fuzzing SECONDS` runs it for longer than the suite does."""

import json
import random
import sys
import time

from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.reading import document_of, read_page
from sitemapcrawl.download.reply import Reply
from sitemapcrawl.items import Lease
from sitemapcrawl.options import Options
from sitemapcrawl.protocol.extensions.base import Source
from sitemapcrawl.web.links import LinkResolver

URL = "https://shop.test/tea/green"
CONFIG = RunConfig("sitemap", Options(url="https://shop.test/", images=True, image_details=True, videos=True))
TAGS = (
    "a area article aside b base body br caption div figcaption figure footer form frame frameset h1 head header html "
    "iframe img input li link main math meta nav noscript option p picture plaintext script section select source "
    "style svg table td template textarea time title tr ul video xmp"
)
ATTRIBUTES = (
    "href src srcset data-src rel=canonical rel=nofollow rel=alternate hreflang name=robots content charset role=main "
    "http-equiv=refresh type=application/ld+json type=password shadowrootmode=open class id class=updated datetime "
    "itemprop=dateModified property=og:video hidden poster"
)
VALUES = [
    *(
        "",
        "/a",
        "//[",
        "../?x=%",
        "0;url=/b",
        "noindex",
        "utf-16",
        "shift_jis",
        "2024-02-30",
        "9999-12-31T23:59:59-23:00",
    ),
    *("&#0;&#xD800;&#x110000;", "é😀", "a 1x, b 2x,", "http://a:99999/", "\t\n", "1e999"),
]
TEXTS = ["<!--", "-->", "<![CDATA[", "<", "&", "\0", "\r", " ", "words", '{"@type": [1], "dateModified": {}}', "[" * 99]


def soup(chance):
    pieces = []
    for _ in range(chance.randrange(40)):
        tag, kind = chance.choice(TAGS.split()), chance.random()
        names = chance.choices(ATTRIBUTES.split(), k=chance.randrange(4))
        attributes = "".join(f" {name}" if "=" in name else f' {name}="{chance.choice(VALUES)}"' for name in names)
        piece = f"<{tag}{attributes}>" if kind < 0.55 else f"</{tag}>" if kind < 0.75 else chance.choice(TEXTS)
        pieces.append(piece * (600 if chance.random() < 0.003 else 1))
    data = bytearray("".join(pieces).encode(chance.choice(["utf-8"] * 8 + ["utf-16", "gb18030"])))
    for _ in range(chance.randrange(3) if data else 0):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def check(body):
    """Reading raises nothing, gives text that can be stored, and gives the same twice."""
    reply = Reply.of(URL, 200, {"content-type": ["text/html"]}, body)
    page, again = (read_page(CONFIG, Lease(1, "/tea/green"), reply, document_of(CONFIG, reply)) for _ in range(2))
    assert page == again, body
    resolver, document = LinkResolver(CONFIG.scope), document_of(CONFIG, reply)
    extras = [each.read(Source(URL, {}, document, resolver)) for each in CONFIG.extensions]
    json.dumps([page.title, extras, resolver.paths(document.base, document.links)], ensure_ascii=False).encode()


if __name__ == "__main__":
    deadline, seed = time.monotonic() + float(sys.argv[1]), time.time_ns()
    count = 0
    while time.monotonic() < deadline:
        body = soup(random.Random(seed + count))
        try:
            check(body)
        except Exception:
            print(f"seed {seed + count}: {body!r}")
            raise
        count += 1
    print(f"{count:,} documents")
