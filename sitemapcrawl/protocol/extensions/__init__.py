"""Sitemap extensions: one small module each, behind `Extension`."""

from typing import Any

from sitemapcrawl.protocol.extensions.base import Extension
from sitemapcrawl.protocol.extensions.hreflang import Hreflang
from sitemapcrawl.protocol.extensions.images import Images
from sitemapcrawl.protocol.extensions.news import News
from sitemapcrawl.protocol.extensions.videos import Videos

EXTENSIONS: tuple[type[Extension], ...] = (Hreflang, Images, Videos, News)


def switched_on(options: Any) -> list[Extension]:
    return [extension(options) for extension in EXTENSIONS if getattr(options, extension.name)]
