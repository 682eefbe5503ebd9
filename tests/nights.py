"""A site that lives through many nights. `python -m tests.nights NIGHTS SEED` runs more than the suite does."""

import os
import random
import shutil
import sys
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sitemapcrawl.publish.destination import Folder
from sitemapcrawl.web.dates import DAY
from tests.clock import generate
from tests.settle.sites import links, prose, themed
from tests.website import Resource, Result, Website, file, moved, status

SIZE, LONGEST_TROUBLE = 36, 4
NOINDEX = '<meta name="robots" content="noindex">'
OUTAGES = {
    "notice": lambda path: Resource(body=f"<title>Sorry</title>Back later. Request {os.urandom(16).hex()}", etag=True),
    "themed notice": lambda path: Resource(body=themed("Oops", f"Reference {prose(os.urandom(4), 30)}")),
    "empty": lambda path: Resource(body="", etag=True),
    "login wall": lambda path: moved(f"/enter?next={path}", 302),
    "login form": lambda path: Resource(body=themed("Sign in", "<form><input type=password name=p></form>")),
    "challenge": lambda path: status(202, SG_Captcha="challenge"),
    "405": lambda path: status(405),
    "406": lambda path: status(406),
    "500": lambda path: status(500),
    "reset": lambda path: Resource(fault="reset"),
}
# On a few pages these would be clear answers.
COLLAPSES = {"404": lambda path: status(404), "noindex": lambda path: Resource(body=NOINDEX + themed("T", prose(path)))}
MISHAPS = ("barred robots.txt", "restored state", "lost state", "failed publication", "killed publication")


def break_publishing(step, is_killed):
    """Lets this many changes to `out` succeed."""
    steps = count()

    def breaking(method):
        def call(*arguments):
            if next(steps) >= step:
                os._exit(9) if is_killed else os.stat("/no such disk")  # noqa: PTH116
            method(*arguments)

        return call

    Folder.swap_in, Folder.remove = breaking(Folder.swap_in), breaking(Folder.remove)


class Life:
    def __init__(self, site, seed):
        self.site, self.chance, self.names = site, random.Random(seed), count()
        self.versions = {self.new_path(): 0 for _ in range(SIZE)}
        self.live, self.undated_edits, self.due_edits = {}, set(), set()
        self.night = self.troubled_nights = 0
        self.seen = Counter()

    def new_path(self):
        return f"/post/{prose(next(self.names), 12).replace(' ', '')}"

    def serve(self):
        latest = f'<div class="latest">{links(*list(self.versions)[-3:])}</div>'
        pages = {
            path: Resource(body=themed(path[6:], prose((path, version)), latest), etag=path < "/post/h")
            for path, version in self.versions.items()
        }
        pages["/"] = Resource(body=themed("Home", prose("home") + f"<nav>{links('/private', *self.versions)}</nav>"))
        pages |= {"/private": Resource(), "/robots.txt": file("User-agent: *\nDisallow: /private")}
        self.site.pages = pages
        self.site.otherwise = lambda visit: Resource(text="Sign in") if visit.path.startswith("/enter") else None

    def change(self):
        chance = self.chance
        for path in chance.sample(list(self.versions), chance.randrange(3)):
            self.versions[path] += 1
            self.undated_edits.add(path)
            self.due_edits |= {path} & self.live.keys()
        for path in chance.sample(list(self.versions), chance.randrange(3) * (len(self.versions) >= SIZE)):
            del self.versions[path]
        for _ in range(chance.randrange(3) * (len(self.versions) <= SIZE)):
            self.versions[self.new_path()] = 0

    def trouble(self):
        """Returns its name, and what the run is to be prepared with."""
        chance, site, backup = self.chance, self.site, self.site.folder / "backup"
        if not self.night or self.troubled_nights >= LONGEST_TROUBLE or chance.random() < 0.5:
            return None, None
        name = chance.choice([*OUTAGES, *COLLAPSES, *MISHAPS])
        if name in OUTAGES:
            paths = ["/", *self.versions]
            listed = [path for path in self.versions if path in self.live]
            hit = (
                chance.sample(listed, chance.choice((3, 5, 12)))
                if chance.random() < 0.6
                else paths[chance.randrange(2) :]
            )
            site.pages |= {path: OUTAGES[name](path) for path in hit}
        elif name in COLLAPSES:
            site.pages |= {path: COLLAPSES[name](path) for path in self.versions}
        elif name == "barred robots.txt":
            site.pages["/robots.txt"] = chance.choice([status(403), OUTAGES["challenge"](""), OUTAGES["notice"]("")])
        elif name.endswith("state"):
            shutil.rmtree(site.state)
            if name == "restored state":
                shutil.copytree(backup, site.state)
            self.due_edits.clear()  # the ledger may not know what the page was before
        else:
            return name, partial(break_publishing, chance.randrange(8), name.startswith("killed"))
        return name, None

    def live_one_night(self):
        site, before = self.site, self.live
        site.clock_ahead += DAY
        self.change()
        self.serve()
        name, prepare = self.trouble()
        is_healthy = name is None or name.endswith("state")
        max_urls = self.chance.choice([10] * 6 + [7, 15])
        result = generate(site, "--retries=0", "--max-pause=0", f"--max-urls={max_urls}", prepare=prepare)
        story = f"night {self.night}, {name}:\n{result.output}"
        assert "Traceback" not in result.output, story

        self.live = Result(0, "", site).tag("lastmod")  # which fails unless the files are whole
        truth = {"/", *self.versions}
        assert before.keys() & truth <= self.live.keys() <= truth | before.keys(), story
        moved_dates = {path for path in before.keys() & self.live.keys() if before[path] != self.live[path]}
        assert moved_dates <= self.undated_edits, (moved_dates - self.undated_edits, story)
        self.undated_edits -= moved_dates
        self.due_edits -= moved_dates
        if is_healthy:
            assert result.code == 0 and self.live.keys() == truth, story
            assert not self.due_edits & truth, (self.due_edits, story)
            if not self.night or self.chance.random() < 0.1:
                shutil.rmtree(site.folder / "backup", ignore_errors=True)
                shutil.copytree(site.state, site.folder / "backup")
        self.night, self.troubled_nights = self.night + 1, 0 if is_healthy else self.troubled_nights + 1
        self.seen[name or "healthy", "published" if result.code == 0 else "not published"] += 1


if __name__ == "__main__":
    from tests.nights import Life  # by the name under which a run's process finds it

    with TemporaryDirectory() as work, closing(Website(Path(work, "site"))) as website:
        life = Life(website, int(sys.argv[2]))
        for _ in range(int(sys.argv[1])):
            life.live_one_night()
        print(*(f"{number:5} {name}: {ending}" for (name, ending), number in sorted(life.seen.items())), sep="\n")
