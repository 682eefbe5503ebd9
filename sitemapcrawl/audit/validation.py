"""`validate`: the file and entry checks on a file, a folder or a URL, with no crawl."""

import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from sitemapcrawl.audit.inspection import Inspection, ScopeRule
from sitemapcrawl.errors import JobError
from sitemapcrawl.protocol.finding import Finding
from sitemapcrawl.protocol.reader import INDEX, SitemapReader
from sitemapcrawl.protocol.tree import SitemapFile

MAX_SUBFOLDERS = 10
_ENDINGS = (".xml", ".xml.gz", ".rss", ".atom")


class Validation:
    """Iterates over the findings. Afterwards, `urls` and `inspection.files` tell what was read."""

    def __init__(self) -> None:
        self.urls = 0
        self.inspection = Inspection()

    def __iter__(self) -> Iterator[Finding]:
        for file in self.inspection.tree:
            for found in self.read(file):
                if isinstance(found, Finding):
                    yield found
                else:
                    self.urls += 1
        yield from self.inspection.nested_indexes()

    def read(self, file: SitemapFile) -> Iterator[object]:
        raise NotImplementedError


class LocalValidation(Validation):
    """The shards of a local index are the files beside it, or in folders below it."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        try:
            paths = sorted(filter(_looks_like_a_sitemap, path.iterdir())) if path.is_dir() else [path]
            # Indexes first, so that each shard is found as the child of its own.
            paths.sort(key=lambda each: not _is_index(each))
        except OSError as error:
            raise JobError(f"Cannot read {error.filename}: {error.strerror}.") from None
        if not paths:
            raise JobError(f"{path} holds no sitemap: no file ends in {', '.join(_ENDINGS)} or is a sitemap*.txt.")
        for each in paths:
            # sitemap.xml.gz beside sitemap.xml is the same file twice.
            if not (each.suffix == ".gz" and each.with_suffix("") in paths):
                self.inspection.tree.add(SitemapFile(str(each)))

    def read(self, file: SitemapFile) -> Iterator[object]:
        path = Path(file.url)

        def beside(loc: str) -> str:
            """The longest ending of the URL's path that is a file below the index's folder."""
            names = unquote(loc.partition("?")[0]).replace("\\", "/").replace("\0", "").split("/")[3:] or [loc]
            names = [name for name in names if name not in ("", ".", "..")] or ["-"]
            endings = [path.parent.joinpath(*names[at:]) for at in range(len(names))][-MAX_SUBFOLDERS:]
            return str(next(filter(os.path.isfile, endings), endings[-1]))

        try:
            with path.open("rb") as data:
                yield from self.inspection.read(file, data, _one_origin(), beside)
        except OSError as error:
            yield self.inspection.unreachable(file, error.strerror or str(error))


def _looks_like_a_sitemap(path: Path) -> bool:
    """A web root holds other XML too."""
    name = path.name.lower()
    if not path.is_file() or name.startswith("."):
        return False
    if "sitemap" in name:
        return name.endswith((*_ENDINGS, ".txt", ".txt.gz"))
    return name.endswith(_ENDINGS) and _kind(path) is not None


def _is_index(path: Path) -> bool:
    return _kind(path) == INDEX


def _kind(path: Path) -> str | None:
    with path.open("rb") as data:
        reader = SitemapReader(data)
        next((found for found in reader if reader.kind), None)
        return reader.kind


def _one_origin() -> ScopeRule:
    """Where a local file will be served is not known, but its URLs must all be on one site."""
    first: list[str] = []

    def rule(origin: str, rest: str) -> str | None:
        if not first:
            first.append(origin)
        return None if origin == first[0] else f"It is not on {first[0]}, as the file's first entry is."

    return rule
