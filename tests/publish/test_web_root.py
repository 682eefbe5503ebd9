"""`out` as the folder that a web server serves."""

import os
import stat

import pytest


@pytest.fixture
def private_umask():
    before = os.umask(0o077)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def stamps(paths):
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns, mode(path)) for path in paths}


def test_new_files_and_folders_are_public_under_any_umask_and_a_rerun_touches_none(site, private_umask):
    site.tree(3)
    out = site.out / "maps"
    site.crawl(out=out).ok()
    assert (mode(site.out), mode(out)) == (0o755, 0o755)
    assert {path.name: mode(path) for path in out.iterdir()} == {"sitemap.xml": 0o644, "sitemap-1.xml.gz": 0o644}
    before = stamps(out.iterdir())
    assert "0 written, 2 unchanged" in site.crawl(out=out).ok().output
    assert stamps(out.iterdir()) == before


def test_only_our_own_files_come_and_go(site):
    paths = site.tree(5)
    site.out.mkdir(mode=0o750)
    for name in ("index.html", ".htaccess", "sitemap-9.xml.gz", "sitemap-shop-1.xml"):
        (site.out / name).write_text(name)
    foreign = list(site.out.iterdir())
    (site.out / "sitemap.xml").write_text("<urlset>by hand</urlset>")

    def ours():
        return site.files.keys() - {path.name for path in foreign}

    first = site.crawl(max_urls=2).ok()
    [saved] = site.state.rglob("sitemap.xml")
    assert saved.read_text() == "<urlset>by hand</urlset>" and str(saved) in first.output
    assert ours() == {"sitemap.xml", "sitemap-1.xml.gz", "sitemap-2.xml.gz", "sitemap-3.xml.gz"}

    foreign.append(backup := site.out / "sitemap-2020.xml.gz")
    backup.write_bytes(site.files["sitemap-1.xml.gz"])
    before, published = stamps(foreign), site.files
    site.crawl(max_urls=2, index="false").refused("do not fit one file")
    assert site.files == published

    assert site.crawl(max_urls=2, gzip="false").listed == paths
    assert ours() == {"sitemap.xml", "sitemap-1.xml", "sitemap-2.xml", "sitemap-3.xml"}
    assert site.crawl(index="false").listed == paths
    assert ours() == {"sitemap.xml", "sitemap.xml.gz"}
    assert stamps(foreign) == before and mode(site.out) == 0o750
    assert list(site.state.rglob("sitemap.xml")) == [saved]


def test_an_out_that_cannot_be_written_is_refused_before_any_request(site):
    site.tree(1)
    site.out.write_text("a file")
    site.crawl().refused("Cannot write to `out`", str(site.out))
    assert site.requested == [] and site.out.read_text() == "a file"
