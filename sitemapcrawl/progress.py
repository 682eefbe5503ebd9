"""What a person sees while a run goes on: a live line on a terminal, else a plain one now and then."""

import asyncio
import logging
import sys
import time
from datetime import timedelta
from typing import TYPE_CHECKING

from scrapy import signals

from sitemapcrawl.component import Component
from sitemapcrawl.report.safety import printable

if TYPE_CHECKING:
    from rich.status import Status

LIVE_INTERVAL = 0.25
PLAIN_INTERVAL = 10.0


class Progress(Component):
    def setup(self) -> None:
        self._live: Status | None = None
        self._task: asyncio.Task[None] | None = None
        self._began = time.monotonic()
        self.crawler.signals.connect(self._start, signals.spider_opened)

    def _start(self) -> None:
        if self.spider.is_quiet:
            return
        if sys.stderr.isatty() and not self.crawler.settings["LOG_FILE"]:
            from rich.console import Console

            self._live = Console(stderr=True).status("", refresh_per_second=6)
            self._live.start()
        self._task = asyncio.create_task(self._show())

    async def _show(self) -> None:
        while True:
            await asyncio.sleep(LIVE_INTERVAL if self._live else PLAIN_INTERVAL)
            elapsed = timedelta(seconds=int(time.monotonic() - self._began))
            line = printable(f"{elapsed}  {self.spider.activity}")
            if self._live:
                from rich.text import Text

                self._live.update(Text(line, no_wrap=True, overflow="ellipsis"))
            else:
                self.say([line], to_stderr=True)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        if self._live:
            self._live.stop()

    def say(self, lines: list[str], *, to_stderr: bool = False) -> None:
        """Under Scrapyd, a job's log is all that anyone reads, so the lines go there too."""
        settings = self.crawler.settings
        text = "".join(f"{printable(line)}\n" for line in lines)
        stream = sys.stderr if to_stderr or "stdout:" in settings.getdict("FEEDS") else sys.stdout
        stream.write(text.encode(stream.encoding or "utf-8", "backslashreplace").decode(stream.encoding or "utf-8"))
        stream.flush()
        for handler in logging.root.handlers:
            if isinstance(handler, logging.FileHandler) and handler.stream:
                handler.stream.write(text)
                handler.flush()
