"""Running a whole process, and seeing what it made."""

import gzip
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).parent.parent


@dataclass
class Measurement:
    seconds: float
    megabytes: float  # peak resident memory
    output: str


def measure(*command: object, folder: Path = PROJECT, one_core: bool = False, codes: tuple = (0,)) -> Measurement:
    pin = (lambda: os.sched_setaffinity(0, {0})) if one_core else None
    stopwatch = [sys.executable, "-S", Path(__file__).with_name("stopwatch.py"), *map(str, command)]
    done = subprocess.run(stopwatch, cwd=folder, capture_output=True, text=True, preexec_fn=pin)
    if done.returncode not in codes:
        raise SystemExit(f"{command} exited {done.returncode}:\n{done.stderr[-2000:]}")
    seconds, kilobytes = map(float, done.stdout.split())
    return Measurement(seconds, kilobytes / 1024, done.stderr)


def crawl(url: str, home: Path, spider: str = "sitemap", *, one_core: bool = False, **options: object) -> Measurement:
    """With its files in home/out and its ledger in home/state."""
    options = {"url": url, "out": home / "out", "state": home / "state", "concurrency": 32, **options}
    arguments = (f"-a{name}={value}" for name, value in options.items())
    return measure(sys.executable, "-m", "scrapy", "crawl", spider, *arguments, one_core=one_core)


def command(*words: object, codes: tuple = (0,)) -> Measurement:
    return measure(sys.executable, "-m", "sitemapcrawl", *words, codes=codes)


def mirror(url: str, folder: Path, *flags: str) -> tuple[Measurement, set[Path]]:
    """Runs wget2, and gives the HTML files that it saved, relative to the folder."""
    run = measure("wget2", "-q", "-r", "-l0", "-nH", "-P", folder, *flags, url, codes=(0, 8))  # 8: it met a 404
    return run, {path.relative_to(folder) for path in folder.rglob("*.html")}


def lastmods(home: Path) -> dict[str, str]:
    """By URL, from the published shards."""
    texts = (gzip.decompress(shard.read_bytes()).decode() for shard in (home / "out").glob("*.xml.gz"))
    return dict(pair for text in texts for pair in re.findall(r"<url><loc>(.*?)</loc>(?:<lastmod>(.*?)<)?", text))


def listed(home: Path) -> int:
    return sum(gzip.decompress(shard.read_bytes()).count(b"<url>") for shard in (home / "out").glob("*.xml.gz"))


def expect(found: object, wanted: object, what: str) -> None:
    """A time counts only if the work was done."""
    if found != wanted:
        raise SystemExit(f"{what}: {str(found)[:300]}, not {wanted}")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
