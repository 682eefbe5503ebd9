"""More crawling processes on this machine. Each joins the run as a job on another machine would."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.process import BaseProcess
from typing import Any

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import BaseSettings, Settings

from sitemapcrawl.crawl.run import Run


class Workers:
    def __init__(self) -> None:
        self._processes: list[BaseProcess] = []

    def start(self, run: Run, written: dict[str, Any], settings: BaseSettings) -> None:
        if run.options.workers == 1:
            return
        # Not a plain subprocess, which could not import a Scrapyd egg, and would show secrets in its command line.
        context = multiprocessing.get_context("spawn")
        arguments = {name: value for name, value in written.items() if name != "config"}
        arguments |= {"workers": 1, "join": True, "_worker": True}
        own_settings = Settings(settings.copy_to_dict(), priority="default")
        # The parent's stats are the job's, so a worker adds only its warnings to the log.
        own_settings.setdict({"FEEDS": {}, "LOG_FILE_APPEND": True, "LOG_LEVEL": "WARNING"}, priority="cmdline")
        for _ in range(run.options.workers - 1):
            self._processes.append(
                context.Process(target=_work, args=(run.config.spider, arguments, own_settings), daemon=True)
            )
            self._processes[-1].start()

    def stop(self) -> None:
        """At any moment: what a worker has not written is simply still in the queue."""
        for process in self._processes:
            process.kill()
        while self._processes:
            self._processes.pop().join()


def _work(spider: str, arguments: dict[str, Any], settings: Settings) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends it to all, and the parent deals with it
    threading.Thread(target=_die_with_parent, daemon=True).start()
    process = AsyncCrawlerProcess(settings)
    process.crawl(spider, **arguments)
    process.start(install_signal_handlers=False)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
