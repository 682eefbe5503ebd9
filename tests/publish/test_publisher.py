import errno
import gzip
import os

import pytest

from sitemapcrawl.errors import Interrupted, JobError
from sitemapcrawl.export.layout import Layout
from sitemapcrawl.options import Options
from sitemapcrawl.publish.destination import STAGED, Folder
from sitemapcrawl.publish.publisher import Publisher
from sitemapcrawl.web.scope import Scope

LAYOUT = Layout(Options(url="https://shop.test/"), Scope.of("https://shop.test/"))


def edition(text, shards=2):
    names = [LAYOUT.shard_name("", number) for number in range(1, shards + 1)]
    files = {name: gzip.compress((LAYOUT.head(name) + text).encode(), mtime=0) for name in names}
    return files | {"sitemap.xml": (LAYOUT.head("sitemap.xml") + text).encode()}


@pytest.fixture
def out(tmp_path):
    publish(tmp_path / "out", edition("old"))
    return tmp_path / "out"


def publish(out, files, folder=Folder, last_chance=lambda: None, dry_run=False):
    publisher = Publisher(folder(str(out)), LAYOUT, out.parent / "saved", "a1")
    return publisher.publish(files.items, last_chance, dry_run=dry_run)


def contents(out):
    return {path.name: path.read_bytes() for path in out.iterdir() if path.is_file()}


def test_a_disk_that_fills_while_staging_leaves_out_as_it_was(out):
    class Filling(Folder):
        def stage(self, name, data):
            super().stage(name, data)
            if name == "sitemap-2.xml.gz":
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.raises(JobError, match=r"Cannot write to `out`.*No space left"):
        publish(out, edition("new"), Filling)
    assert contents(out) == edition("old")


def test_a_stop_at_the_last_moment_leaves_out_as_it_was(out):
    def stop():
        raise Interrupted("Stopped.")

    with pytest.raises(Interrupted):
        publish(out, edition("new", 1), last_chance=stop)
    assert contents(out) == edition("old")


def test_a_folder_in_the_way_is_found_before_anything_is_swapped(out):
    (out / "sitemap-3.xml.gz").mkdir()
    with pytest.raises(JobError, match=r"sitemap-3\.xml\.gz"):
        publish(out, edition("new", 3))
    assert contents(out) == edition("old")


def test_what_is_named_like_a_shard_but_cannot_be_read_is_left_alone(out):
    (out / "sitemap-8.xml").mkdir()
    (out / "sitemap-9.xml").symlink_to("nowhere")
    assert publish(out, edition("new")).removed == []
    assert contents(out) == edition("new")


def test_the_old_index_finds_its_shards_until_the_new_one_is_in(out):
    steps = []

    class Watched(Folder):
        def swap_in(self, name):
            steps.append((name, (out / "sitemap-2.xml.gz").exists()))
            super().swap_in(name)

    publish(out, edition("new", 1), Watched)
    assert steps == [("sitemap-1.xml.gz", True), ("sitemap.xml", True)]
    assert contents(out) == edition("new", 1)


def test_what_a_killed_run_staged_is_cleared(out):
    for name in ("sitemap.xml", "sitemap-7.xml.gz"):
        (out / STAGED.format(name)).write_text("half")
    assert publish(out, edition("old")).written == []
    assert contents(out) == edition("old")


def test_a_dry_run_tells_and_touches_nothing(out):
    delivery = publish(out, edition("new", 1), dry_run=True)
    assert (delivery.written, delivery.removed) == (["sitemap-1.xml.gz", "sitemap.xml"], ["sitemap-2.xml.gz"])
    assert contents(out) == edition("old")


def test_a_foreign_file_that_cannot_be_saved_is_not_replaced(out):
    (out / "sitemap.xml").write_text("by hand")
    (out.parent / "saved").write_text("no folder")
    with pytest.raises(JobError, match=r"Cannot save the sitemap\.xml"):
        publish(out, edition("new"))
    assert contents(out) == edition("old") | {"sitemap.xml": b"by hand"}
