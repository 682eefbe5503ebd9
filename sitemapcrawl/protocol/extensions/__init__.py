"""Sitemap extensions: one small module each, behind `Extension`."""

from typing import Any

from sitemapcrawl.protocol.extensions.base import Extension
from sitemapcrawl.protocol.extensions.hreflang import Hreflang

EXTENSIONS: tuple[type[Extension], ...] = (Hreflang,)


def switched_on(options: Any) -> list[Extension]:
    return [extension(options) for extension in EXTENSIONS if getattr(options, extension.name)]
