"""Reads the answers that arrive together on several cores, before the spider asks for them."""

import asyncio
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import accumulate, takewhile

from scrapy.http import Response

from sitemapcrawl.component import Component
from sitemapcrawl.crawl.reading import read_page
from sitemapcrawl.download.answer import Answer

MOST_THREADS = 4  # beyond which they only wait for the interpreter's lock
BYTES_FOR_A_THREAD = 50_000  # less is read sooner than a thread wakes
MOST_BYTES = 4_000_000  # a page that has been read takes several times its size


class ReadAheadMiddleware(Component):
    """The parser runs without the interpreter's lock, but needs it back after each page.

    So the event loop reads too, instead of going on: beside a busy loop, threads would spend their time waiting.
    """

    def setup(self) -> None:
        self._cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._pool = ThreadPoolExecutor(MOST_THREADS - 1, "reader")
        self._arrived: list[Answer] = []

    def process_spider_input(self, response: Response) -> None:
        if isinstance(response, Answer) and response.body and "lease" in response.meta:
            if not self._arrived:
                asyncio.get_running_loop().call_soon(self._read_arrived)
            self._arrived.append(response)

    def _read_arrived(self) -> None:
        sizes = list(takewhile(lambda size: size <= MOST_BYTES, accumulate(len(each.body) for each in self._arrived)))
        answers, self._arrived = self._arrived[: len(sizes)], []
        worth = max(sizes, default=0) // BYTES_FOR_A_THREAD
        threads = min(MOST_THREADS, self._cores // self.spider.frontier.crew.size, len(answers), worth)
        unread = iter(answers)
        others = [self._pool.submit(self._read, unread) for _ in range(threads - 1)]
        self._read(unread)
        wait(others)

    def _read(self, answers: Iterator[Answer]) -> None:
        for answer in answers:
            with suppress(Exception):  # the spider will meet it again, and give the page its outcome
                answer.page = read_page(self.run, answer.meta["lease"], answer)
