"""Runs of the real command on another day, each in a process that has its imports done."""

import multiprocessing
import os
import sys
import time

from tests.website import Result

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["tests.clock", "sitemapcrawl.cli", "sitemapcrawl.spiders.sitemap", "scrapy.cmdline", "scrapy.core.engine"]
)


def _run(words, ahead, log, prepare):
    from sitemapcrawl.cli import main

    with log.open("w") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    real_time = time.time
    time.time = lambda: real_time() + ahead
    if prepare:
        prepare()
    main(words)


def generate(site, *words, prepare=None):
    """The command's clock is as far ahead as the site's. `prepare` is called in its process."""
    words = ["generate", site.origin, "--out", str(site.out), "--state", str(site.state), *map(str, words)]
    site.visits, log = [], site.folder / "run.log"
    process = _CONTEXT.Process(target=_run, args=(words, site.clock_ahead, log, prepare))
    process.start()
    process.join()
    return Result(process.exitcode, log.read_text(), site)
