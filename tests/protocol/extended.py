"""Takes a page through an extension as a run does: read, stored as JSON, written, and validated."""

import json

from lxml import etree

from sitemapcrawl.content.document import read_document
from sitemapcrawl.options import Options
from sitemapcrawl.protocol.extensions import EXTENSIONS
from sitemapcrawl.protocol.extensions.base import Source, Subject
from sitemapcrawl.web.links import LinkResolver
from sitemapcrawl.web.scope import Scope

SITE = "https://shop.test"
PAGE = "/tea/green"
SCOPE = Scope.of(SITE + "/")
HOSTILE = "]]></url><!-- \"R&D\" <script>'é'"
_NAMESPACES = " ".join(f'xmlns:{each.prefix}="{each.namespace}"' for each in EXTENSIONS)


def json_ld(data):
    text = json.dumps(data).replace("<", "\\u003c")
    return f'<script type="application/ld+json">{text}</script>'


def metas(contents):
    return "".join(f'<meta property="{name}" content="{content}">' for name, content in contents.items())


def read(kind, html, headers=None, scope=SCOPE, **options):
    """With None for `html`, the page is a PDF."""
    extension, url = kind(Options(**options)), scope.url(PAGE)
    document = html and read_document(url, html.encode(), "utf-8", {kind.name: extension.collect})
    return json.loads(json.dumps(extension.read(Source(url, headers or {}, document, LinkResolver(scope)))))


def write(kind, data, scope=SCOPE, no_images=False, is_news=True, now=0, listed=None, **options):
    extension = kind(Options(**options))
    related = {path: {kind.name: extension.index(each.get(kind.name, ()))} for path, each in (listed or {}).items()}
    return parse(extension.write(data, Subject(PAGE, scope, no_images, is_news, now, related)))


def parse(xml):
    return list(etree.fromstring(f"<url {_NAMESPACES}>{xml}</url>"))


def fields(element):
    return {etree.QName(leaf).localname: leaf.text for leaf in element.iter() if not len(leaf)}


def problems(kind, elements):
    return [problem.detail for problem in kind.validate(elements, SITE + PAGE)]
