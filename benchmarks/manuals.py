"""Real sites: Debian's manuals, checked against what wget2 finds."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from benchmarks.measure import crawl, expect, lastmods, mirror, row
from benchmarks.servers import nginx

MANUALS = {
    "python3.11-doc": Path("/usr/share/doc/python3.11/html"),
    "postgresql-doc-15": Path("/usr/share/doc/postgresql-doc-15/html"),
}


def _file(url: str) -> Path:
    path = unquote(urlsplit(url).path[1:])
    return Path(path if path.endswith(".html") else f"{path}index.html")


def manuals(work: Path) -> None:
    """Debian's Python and PostgreSQL manuals: the list equals the HTML pages that wget2 finds, less duplicates."""
    row("manual", "wget2's HTML pages", "distinct", "listed", "seconds")
    for name, root in MANUALS.items():
        with nginx(root, work) as url:
            run = crawl(url, work / name)
            theirs = mirror(url, work / name / "wget2")[1]
        ours = [_file(page) for page in lastmods(work / name)]
        distinct = {(root / file).read_bytes() for file in theirs}
        expect(set(ours) - theirs, set(), "listed, but not found by wget2")
        expect(sorted((root / file).read_bytes() for file in ours) == sorted(distinct), True, "each distinct page once")
        row(name, len(theirs), len(distinct), len(ours), f"{run.seconds:.1f}")
