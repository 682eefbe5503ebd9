"""Real sites: Debian's manuals, checked against what wget2 finds."""

import csv
from pathlib import Path
from urllib.parse import unquote, urlsplit

from benchmarks.measure import crawl, expect, lastmods, measure, row
from benchmarks.servers import nginx

MANUALS = {
    "python3.11-doc": Path("/usr/share/doc/python3.11/html"),
    "postgresql-doc-15": Path("/usr/share/doc/postgresql-doc-15/html"),
}


def _content(root: Path, url: str) -> bytes:
    path = root / unquote(urlsplit(url).path[1:])
    return (path / "index.html" if path.is_dir() else path).read_bytes()


def manuals(work: Path) -> None:
    """Debian's Python and PostgreSQL manuals: the list equals the HTML pages that wget2 finds, less duplicates."""
    row("manual", "wget2's HTML pages", "distinct", "listed", "seconds")
    for name, root in MANUALS.items():
        stats = work / f"{name}.csv"
        with nginx(root, work) as url:
            run = crawl(url, work / name)
            measure("wget2", "-q", "-r", "-l0", "--spider", f"--stats-site=csv:{stats}", url, folder=work, codes=(0, 8))
        with stats.open() as file:
            answers = [each for each in csv.DictReader(file) if each["Status"] == "200"]
        theirs = {each["URL"] for each in answers if each["ContentType"] == "text/html"}
        ours = set(lastmods(work / name))
        distinct = {_content(root, page) for page in theirs}
        expect(ours - theirs, set(), "listed, but not found by wget2")
        expect(sorted(_content(root, page) for page in ours) == sorted(distinct), True, "each distinct page once")
        row(name, len(theirs), len(distinct), len(ours), f"{run.seconds:.1f}")
