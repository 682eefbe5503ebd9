"""What a person sees while a run goes on: a live line on a terminal, else a plain one now and then."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING, Self

from scrapy.crawler import Crawler

from sitemapcrawl.report.safety import printable

if TYPE_CHECKING:
    from rich.status import Status

LIVE_INTERVAL = 0.25
PLAIN_INTERVAL = 10.0


class Progress:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._live: Status | None = None
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def show(self, activity: Callable[[], str]) -> None:
        if sys.stderr.isatty() and not self._crawler.settings["LOG_FILE"]:
            from rich.console import Console

            self._live = Console(stderr=True).status("", refresh_per_second=6)
            self._live.start()
        # Not a task, which would stand still while the event loop waits for the ledger.
        self._thread = threading.Thread(target=self._update, args=[activity], daemon=True)
        self._thread.start()

    def _update(self, activity: Callable[[], str]) -> None:
        began = time.monotonic()
        while not self._stopped.wait(LIVE_INTERVAL if self._live else PLAIN_INTERVAL):
            line = printable(f"{timedelta(seconds=int(time.monotonic() - began))}  {activity()}")
            if self._live:
                from rich.text import Text

                self._live.update(Text(line, no_wrap=True, overflow="ellipsis"))
            else:
                say(self._crawler, [line], to_stderr=True)

    def stop(self) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()
        if self._live:
            self._live.stop()


def say(crawler: Crawler, lines: list[str], *, to_stderr: bool = False) -> None:
    """Under Scrapyd, a job's log is all that anyone reads, so the lines go there too."""
    text = "".join(f"{printable(line)}\n" for line in lines)
    stream = sys.stderr if to_stderr or "stdout:" in crawler.settings.getdict("FEEDS") else sys.stdout
    try:
        stream.write(text.encode(stream.encoding or "utf-8", "backslashreplace").decode(stream.encoding or "utf-8"))
        stream.flush()
    except BrokenPipeError:  # as with `| head`. Python would try the pipe again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    for handler in logging.root.handlers:
        if isinstance(handler, logging.FileHandler) and handler.stream:
            handler.stream.write(text)
            handler.flush()
