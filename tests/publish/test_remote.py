import gzip
import os
import sys

import paramiko
import pytest

from sitemapcrawl.errors import JobError
from sitemapcrawl.publish.destination import STAGED, destination_for
from sitemapcrawl.publish.publisher import Publisher
from tests.publish.remotes import S3, Ftp, Ftps, Gcs, Sftp, Store
from tests.publish.test_publisher import LAYOUT, edition
from tests.website import html

PASSWORD, LOGIN = "hunter2/@#", "deploy:hunter2%2F%40%23"
KEY = "0123456789abcdef"


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    """Dummy credentials and an empty home, so that no client looks beyond loopback."""
    for name in list(os.environ):
        if name.upper().startswith(("AWS_", "GOOGLE_", "GCE_", "FSSPEC_", "SSH_")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "dummy")
    for name in ("AWS_EC2_METADATA_DISABLED", "NO_GCE_CHECK"):
        monkeypatch.setenv(name, "true")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture
def remote(request, environment, tmp_path, monkeypatch):
    (tmp_path / "root").mkdir()
    server = request.param(tmp_path / "root", monkeypatch)
    yield server
    server.close()


def on(*kinds):
    return pytest.mark.parametrize("remote", kinds, indirect=True)


def checked(out):
    destination = destination_for(out)
    with destination.failing_clearly("write to"):
        destination.check()
    return destination


def refusal(out):
    with pytest.raises(JobError) as caught:
        checked(out)
    assert "hunter2" not in str(caught.value)
    return str(caught.value)


@pytest.fixture
def publish(tmp_path):
    def run(destination, files, dry_run=False):
        publisher = Publisher(destination, LAYOUT, tmp_path / "saved", "a1")
        return publisher.publish(files.items, lambda: None, dry_run=dry_run)

    return run


@on(S3, Gcs, Ftp, Sftp)
def test_a_crawl_is_published_and_leaves_no_password(remote, site):
    site.tree(3)
    site.environment = os.environ | {"OUT": remote.out}
    result = site.crawl("sitemap", "-L", "DEBUG", out="env:OUT").ok()
    assert remote.arrived == ["sitemap-1.xml.gz", "sitemap.xml"] == sorted(remote.files)
    assert gzip.decompress(remote.files["sitemap-1.xml.gz"]).count(b"<loc>") == 3
    assert not any(word in result.output for word in ("hunter2", "Credential=", "ERROR", "Unclosed")), result.output
    assert not any(b"hunter2" in path.read_bytes() for path in site.state.rglob("*") if path.is_file())


@on(S3, Gcs, Ftp, Ftps, Sftp)
def test_only_changes_are_sent_and_only_our_files_removed(remote, publish):
    destination = checked(remote.out)
    assert publish(destination, edition("old"), dry_run=True).written and remote.files == {}
    publish(destination, edition("old", 3))
    others = {"index.html": b"home", "sitemap-9.xml.gz": gzip.compress(b"<urlset/>")}
    for name, data in others.items():
        remote.put(name, data)
    remote.arrived.clear()
    files = edition("new") | {"sitemap-1.xml.gz": edition("old")["sitemap-1.xml.gz"]}
    assert publish(destination, files).removed == ["sitemap-3.xml.gz"]
    assert remote.arrived == ["sitemap-2.xml.gz", "sitemap.xml"]
    assert remote.files == files | others


@on(S3, Gcs, Ftp, Sftp)
def test_a_sitemap_that_appeared_during_the_crawl_is_saved(remote, publish):
    remote.put("index.html", b"home")
    destination = checked(remote.out)
    assert destination.names() == {"index.html"}
    remote.put("sitemap.xml", b"theirs")
    assert [path.read_bytes() for path in publish(destination, edition("new")).saved] == [b"theirs"]


@on(S3, Gcs, Ftp, Sftp)
def test_a_failed_upload_leaves_the_live_index_sound(remote, publish):
    destination = checked(remote.out)
    publish(destination, old := edition("old", 3))
    remote.refused = "sitemap-2"
    with pytest.raises(JobError, match=r"Cannot write to `out`.*sitemap-2\.xml\.gz: "):
        publish(destination, new := edition("new"))
    assert remote.files == old | ({"sitemap-1.xml.gz": new["sitemap-1.xml.gz"]} if isinstance(remote, Store) else {})
    remote.refused = None
    publish(destination, new)
    assert remote.files == new


@on(Ftp)
def test_a_failed_upload_fails_the_run_and_the_same_command_mends_it(remote, site):
    site.tree(3)
    remote.refused = "sitemap.xml"
    assert "hunter2" not in site.crawl(out=remote.out).refused("sitemap.xml: 552 Quota exceeded").output
    assert remote.files == {}
    remote.refused = None
    site.crawl(out=remote.out).ok()
    assert remote.arrived == ["sitemap-1.xml.gz", "sitemap.xml"]


@on(S3, Gcs)
def test_objects_have_their_content_types(remote, publish):
    publish(checked(remote.out + "/"), {f"{KEY}.txt": KEY.encode()} | edition("new", 1))
    assert {name: kind for name, (_, kind) in remote.objects.items()} == {
        f"{KEY}.txt": "text/plain",
        "sitemap-1.xml.gz": "application/gzip",
        "sitemap.xml": "application/xml",
    }


@on(S3, Gcs)
@pytest.mark.parametrize("place", ["absent", "absent/maps"])
def test_a_missing_bucket_is_named(remote, place):
    assert "there is no bucket named absent" in refusal(f"{remote.out[:5]}{place}")


@on(S3, Gcs, Ftp, Sftp)
def test_an_account_that_cannot_write_is_found_by_the_check(remote):
    remote.refused = ""
    assert "Cannot write to `out`" in refusal(remote.out)
    assert remote.files == {}


@on(S3)
def test_missing_credentials_are_named(remote, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    assert "Unable to locate credentials" in refusal(remote.out)


@on(Ftp, Sftp)
def test_a_refused_login_stops_the_run_before_any_request(remote, site):
    site.environment = dict(os.environ)
    result = site.crawl(out=remote.out.replace("hunter2", "hunter22")).refused("the login was refused")
    assert "hunter2" not in result.output and site.visits == []


@on(Ftp, Sftp)
def test_a_connection_that_died_during_the_crawl_is_opened_again(remote, publish):
    destination = checked(remote.out)
    assert destination.names() == set() and list(remote.root.iterdir()) == []
    remote.drop_connections()
    publish(destination, edition("new"))
    assert remote.files == edition("new")


@on(Ftp, Sftp)
def test_files_are_readable_by_the_web_server_and_a_killed_run_is_cleared_up(remote, publish):
    umask = os.umask(0o077)
    try:
        publish(destination := checked(remote.out), edition("new"))
    finally:
        os.umask(umask)
    assert {path.stat().st_mode & 0o777 for path in remote.root.rglob("*")} == {0o644, 0o755}
    remote.put(STAGED.format("sitemap-7.xml.gz"), b"half")
    publish(destination, edition("new"))
    assert remote.files == edition("new")


@on(Ftp, Sftp)
def test_a_server_that_cannot_rename_over_a_file_is_refused(remote):
    remote.renames_over = False
    assert "renaming one file over another" in refusal(remote.out)
    assert remote.files == {}


@on(Ftp)
def test_a_plain_ftp_server_will_do_but_a_failed_listing_is_not_an_empty_folder(remote, publish):
    remote.replies = {"MLSD": "500 Unknown command.", "SITE CHMOD": "500 Unknown command."}
    publish(destination := checked(remote.out), edition("old"))
    assert destination.names() == set(edition("old"))
    remote.replies["NLST"] = "451 Try later."
    with pytest.raises(JobError, match="451 Try later"):
        publish(destination, edition("new"))
    assert remote.files == edition("old")


@on(Ftp)
def test_a_password_that_the_server_repeats_is_hidden(remote):
    remote.replies = {"PASS": f"530 {PASSWORD} is wrong."}
    assert "530 *** is wrong" in refusal(remote.out)


@on(Sftp)
def test_a_changed_or_unknown_host_key_is_never_sent_the_password(remote):
    remote.key = paramiko.ECDSAKey.generate()
    assert "does not match" in refusal(remote.out)
    remote.known_hosts.unlink()
    assert "not in ~/.ssh/known_hosts" in refusal(remote.out)
    assert remote.logins == 0


@on(Ftps)
def test_ftps_checks_the_certificate_and_plain_ftp_is_pointed_to_it(remote, monkeypatch):
    assert "Use ftps://" in refusal(remote.out.replace("ftps:", "ftp:"))
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate verify failed" in refusal(remote.out)


@on(Ftp)
def test_a_latin_1_name_in_the_folder_does_no_harm(remote, publish):
    remote.put(os.fsdecode(b"caf\xe9.html"), b"")
    assert publish(checked(remote.out), edition("new")).written


@on(S3)
def test_a_dropped_connection_prints_no_traceback(remote, site):
    site.environment = os.environ | {"FSSPEC_S3": '{"config_kwargs": {"retries": {"max_attempts": 0}}}'}
    site.pages["/"] = lambda visit: setattr(remote, "is_down", True) or html()
    site.crawl(out=remote.out).refused("`out`")


@on(Sftp)
def test_known_hosts_may_have_markers_and_a_revoked_key_is_refused(remote):
    line = remote.known_hosts.read_text()
    remote.known_hosts.write_text(f"@cert-authority {line}broken line !\n{line}")
    checked(remote.out)
    remote.known_hosts.write_text(f"{line}@revoked {line}")
    assert "not in ~/.ssh/known_hosts" in refusal(remote.out)


@on(Sftp)
def test_sftp_logs_in_with_the_users_key(remote, publish):
    remote.user_key.write_private_key_file(str(remote.known_hosts.with_name("id_ecdsa")))
    publish(checked(remote.out.replace(LOGIN, "deploy")), edition("new"))
    assert remote.files == edition("new")


@pytest.mark.parametrize(
    ("out", "advice"),
    [
        ("dav://deploy:hunter2@127.0.0.1/www", "neither a folder nor s3://"),
        ("s3://", "s3://BUCKET/FOLDER"),
        ("s3://key:hunter2/x@bucket", "credentials in the environment"),
        ("gs://bucket/www?token=hunter2", "credentials in the environment"),
        ("ftp:///www", "HOST"),
        ("ftp://deploy:hunter2/x@127.0.0.1/www", "percent-encoded"),
        ("ftp://deploy:12/hunter2@127.0.0.1/www", "percent-encoded"),
        ("sftp://deploy:12#hunter2@127.0.0.1/www", "percent-encoded"),
        ("sftp://deploy:[hunter2@127.0.0.1/www", "percent-encoded"),
    ],
)
def test_a_bad_url_is_refused_without_its_password(out, advice):
    with pytest.raises(JobError, match=advice) as caught:
        destination_for(out)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("scheme", "module", "extra"), [("s3", "s3fs", "s3"), ("gs", "gcsfs.core", "gcs"), ("sftp", "paramiko", "sftp")]
)
def test_a_missing_extra_is_named(scheme, module, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(JobError, match=rf"pip install '\.\[{extra}\]'"):
        destination_for(f"{scheme}://127.0.0.1/www")
