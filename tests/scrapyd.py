"""A real Scrapyd on loopback, with the project deployed to it from a clean copy of the checkout."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from sitemapcrawl import __version__
from tests.website import ROOT, free_port

PROJECT = "sitemapcrawl"
EGG_VERSION = "0.0.1"  # shows in the User-Agent that a job runs the egg, and not the installed package


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Scrapyd:
    def __init__(self, folder, port):
        self.folder, self.url = folder, f"http://127.0.0.1:{port}/"

    def call(self, action, *, post=True, **fields):
        query = urlencode({"project": PROJECT, **fields}, doseq=True)
        url, data = (f"{self.url}{action}.json", query.encode()) if post else (f"{self.url}{action}.json?{query}", None)
        with build_opener(ProxyHandler({})).open(url, data, timeout=60) as response:
            answer = json.load(response)
        assert answer["status"] == "ok", answer
        return answer

    def is_up(self):
        with suppress(OSError):
            return self.call("listprojects", post=False)

    def deploy(self, checkout):
        shutil.copytree(ROOT / PROJECT, checkout / PROJECT, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / name, checkout)
        settings = (ROOT / "scrapy.cfg").read_text().replace("http://127.0.0.1:6800/", self.url)
        assert self.url in settings
        (checkout / "scrapy.cfg").write_text(settings)
        package = checkout / PROJECT / "__init__.py"
        package.write_text(package.read_text().replace(__version__, EGG_VERSION))
        command = [sys.executable, "-m", "scrapyd_client.deploy"]
        done = subprocess.run(command, cwd=checkout, capture_output=True, text=True, timeout=90)
        assert '"status": "ok"' in done.stdout, done.stdout + done.stderr  # it exits 0 after some failures

    def schedule(self, spider="sitemap", **options):
        return self.call("schedule", spider=spider, **options)["jobid"]

    def state_of(self, job):
        return self.call("status", post=False, job=job)["currstate"]

    def finish(self, job):
        """Waits for the job, and gives its log."""
        wait_until(lambda: self.state_of(job) == "finished")
        [log] = self.folder.glob(f"logs/{PROJECT}/*/{job}.log")
        return log.read_text()


@contextmanager
def running_scrapyd(folder, **environment):
    home = folder / "scrapyd"
    home.mkdir(parents=True)
    port = free_port()
    (home / "scrapyd.conf").write_text(f"[scrapyd]\nhttp_port = {port}\npoll_interval = 0.1\nmax_proc = 4\n")
    environment = os.environ | {"XDG_STATE_HOME": str(home / "state")} | environment
    with (home / "scrapyd.log").open("w") as log:
        command = [sys.executable, "-m", "scrapyd"]
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        scrapyd = Scrapyd(home, port)
        wait_until(lambda: process.poll() is not None or scrapyd.is_up())
        assert process.poll() is None, (home / "scrapyd.log").read_text()
        scrapyd.deploy(folder / "checkout")
        yield scrapyd
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # its jobs too
        process.wait()
