"""Whatever step of publishing fails, the live index and its shards list every URL once."""

import os
import re
import shutil
import time
from contextlib import closing, suppress
from itertools import count

import pytest

from sitemapcrawl.errors import JobError
from sitemapcrawl.protocol.text import unzipped
from sitemapcrawl.protocol.writer import URLSET_FOOT, index_document, url_element
from sitemapcrawl.publish.destination import destination_for
from sitemapcrawl.publish.lock import LAPSES_AFTER
from tests.publish.openssh import SSHD, OpenSsh
from tests.publish.remotes import S3, Ftp, Gcs
from tests.publish.test_publisher import LAYOUT
from tests.publish.test_remote import checked, environment, on, publish, remote  # noqa: F401

URLS = [f"https://shop.test/{name}" for name in "abcd"]


def grouped(*groups):
    files = {}
    for number, group in enumerate(groups, 1):
        name, urls = f"sitemap-{number}.xml", (url_element(URLS[at], None, None, None) for at in group)
        files[name] = f"{LAYOUT.head(name)}{''.join(urls)}{URLSET_FOOT}".encode()
    return files | {
        "sitemap.xml": index_document("sitemap", [(LAYOUT.url(name), None) for name in files], "0").encode()
    }


OLD, NEW = grouped((0, 1), (2,), (3,)), grouped((3, 2), (1, 0))


def live(files):
    def locs(name):
        return re.findall(r"<loc>(.*?)</loc>", unzipped(files[name]).decode())

    return sorted(url for shard in locs("sitemap.xml") for url in locs(shard.rpartition("/")[2]))


@on(S3, Gcs, Ftp)
def test_regrouped_shards_are_whole_after_every_step(remote, publish):  # noqa: F811
    publish(destination := checked(remote.out), OLD)
    seen = []

    def watched(method):
        def call(name):
            method(name)
            seen.append(live(remote.files))

        return call

    destination.swap_in, destination.remove = watched(destination.swap_in), watched(destination.remove)
    publish(destination, NEW)
    assert len(seen) > 6 and all(each == URLS for each in seen) and remote.files == NEW


@on(S3, Ftp)
def test_one_claim_is_held_at_a_time_and_a_dead_one_lapses(remote):  # noqa: F811
    first, second = (destination_for(remote.out).lock(owner) for owner in ("a1", "b2"))
    assert first.acquire() and not second.acquire()
    remote.put("sitemapcrawl-lock-a1.txt", b"%d" % (time.time() - LAPSES_AFTER - 1))
    assert second.acquire() and not first.acquire()
    second.release()
    assert remote.files == {}


@pytest.mark.parametrize("stays_down", [False, True])
def test_openssh_with_the_connection_dropped_at_each_step(require, tmp_path, monkeypatch, publish, stays_down):  # noqa: F811
    """The suite takes every ninth reply. With EVERY_STEP=1 it takes them all."""
    require(SSHD, "OpenSSH's server")
    (tmp_path / "root").mkdir()
    with closing(OpenSsh(tmp_path / "root", monkeypatch)) as server:
        server.stays_down = stays_down
        for step in count(0, 1 if os.environ.get("EVERY_STEP") else 9):
            shutil.rmtree(server.folder, ignore_errors=True)
            for name, data in OLD.items():
                server.put(name, data)
            server.replies, server.drop_at = 0, step
            with suppress(*[JobError] * stays_down):
                publish(destination_for(server.out), NEW)
            assert live(server.files) == URLS
            was_dropped, server.drop_at = server.replies > step, None
            if stays_down:
                publish(destination_for(server.out), NEW)
            assert server.files == NEW
            if not was_dropped:
                break
        assert step > 50


def test_openssh_renames_once_though_the_reply_is_lost(require, tmp_path, monkeypatch):
    require(SSHD, "OpenSSH's server")
    (tmp_path / "root").mkdir()
    with closing(OpenSsh(tmp_path / "root", monkeypatch)) as server:
        (destination := destination_for(server.out)).stage("a.xml", b"new")
        (odd := server.folder / os.fsdecode(b"caf\xe9")).touch()
        assert len(destination.names()) == 2
        odd.unlink()
        server.drop_at = server.replies
        destination.swap_in("a.xml")
        assert server.files == {"a.xml": b"new"} and server.replies > server.drop_at + 1
