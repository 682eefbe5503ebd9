import gzip
import json
import os
import socket
import sys
import threading
import uuid
from contextlib import suppress

import boto3
import paramiko
import pytest
from moto.server import DomainDispatcherApplication, create_backend_app
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer
from werkzeug import Request, Response
from werkzeug.serving import make_server

from sitemapcrawl.errors import JobError
from sitemapcrawl.publish.destination import STAGED, destination_for
from sitemapcrawl.publish.publisher import Publisher
from tests.publish.test_publisher import LAYOUT, edition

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


def in_background(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


class Remote:
    """`arrived` names the files that went live, in order. An upload fails if `refused` is part of its name."""

    refused = None

    def refuses(self, path):
        return self.refused is not None and self.refused in path

    def note(self, path):
        if not path.endswith(".part"):
            self.arrived.append(path.rpartition("/")[2])


class Store(Remote):
    def serve(self, application):
        self.arrived, self.server = [], make_server("127.0.0.1", 0, application, threaded=True)
        in_background(self.server.serve_forever, 0.02)
        return f"http://127.0.0.1:{self.server.port}"

    def close(self):
        self.server.shutdown()

    @property
    def files(self):
        return {name: data for name, (data, _) in self.objects.items()}


class S3(Store):
    def __init__(self, folder, monkeypatch):
        self.moto, self.bucket = DomainDispatcherApplication(create_backend_app), uuid.uuid4().hex
        monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint := self.serve(self.answer))
        self.client = boto3.Session().client("s3", endpoint_url=endpoint)
        self.client.create_bucket(Bucket=self.bucket)
        self.out, self.arrived = f"s3://{self.bucket}/www/maps", []

    def answer(self, environ, start):
        if environ["REQUEST_METHOD"] == "PUT":
            if self.refuses(environ["PATH_INFO"]):
                Request(environ).get_data()
                denial = "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>"
                return Response(denial, 403)(environ, start)
            self.note(environ["PATH_INFO"])
        return self.moto(environ, start)

    def put(self, name, data):
        self.client.put_object(Bucket=self.bucket, Key=f"www/maps/{name}", Body=data)

    @property
    def objects(self):
        keys = [each["Key"] for each in self.client.list_objects_v2(Bucket=self.bucket).get("Contents", [])]
        found = {key.removeprefix("www/maps/"): self.client.get_object(Bucket=self.bucket, Key=key) for key in keys}
        assert not any(each.get("ContentEncoding") for each in found.values())
        return {name: (each["Body"].read(), each["ContentType"]) for name, each in found.items()}


class Gcs(Store):
    """As much of Google's JSON API as one folder of one bucket needs."""

    def __init__(self, folder, monkeypatch):
        self.bucket, self.out, self.objects = "bucket", "gs://bucket/www/maps", {}
        monkeypatch.setenv("STORAGE_EMULATOR_HOST", self.serve(Request.application(lambda each: self.answer(each))))
        monkeypatch.setenv("FSSPEC_GCS", '{"token": "anon"}')
        monkeypatch.setattr("fsspec.config.conf", {"gcs": {"token": "anon"}})

    def answer(self, request):
        body, name = request.get_data(), request.path.partition("/o/www/maps/")[2]
        if "/b/bucket/o" not in request.path:
            return Response(status=404)
        if request.method == "POST":
            _, about, content, _ = (b"\n" + body).split(b"\n--" + request.mimetype_params["boundary"].encode())
            about, (header, data) = json.loads(about.partition(b"\n\n")[2]), content.split(b"\n\n", 1)
            if self.refuses(about["name"]) or "contentEncoding" in about:
                return Response('{"error": {"message": "Access Denied"}}', 403)
            self.objects[about["name"].removeprefix("www/maps/")] = data, header.split()[1].decode()
            self.note(about["name"])
            return Response(json.dumps(about | {"size": len(data)}))
        if request.path.endswith("/o"):
            items = [{"name": f"www/maps/{name}", "size": len(data)} for name, data in self.files.items()]
            return Response(json.dumps({"kind": "storage#objects", "items": items}))
        if name not in self.objects:
            return Response(status=404)
        return Response(self.objects.pop(name) and b"" if request.method == "DELETE" else self.files[name])

    def put(self, name, data):
        self.objects[name] = data, "text/html"


class Disk(Remote):
    renames_over = True

    def use(self, root, scheme, port):
        self.root, self.folder, self.arrived = root, root / "www" / "my maps", []
        self.out = f"{scheme}://{LOGIN}@127.0.0.1:{port}/www/my%20maps"

    def put(self, name, data):
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)

    @property
    def files(self):
        return {path.name: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


class Ftp(Disk):
    def __init__(self, folder, monkeypatch):
        remote, self.connections, self.replies, self.stopping = self, [], {}, threading.Event()

        class Handler(FTPHandler):
            authorizer, auth_failed_timeout = DummyAuthorizer(), 0.001

            def on_connect(self):
                remote.connections.append(self.socket)

            def process_command(self, command, *arguments, **more):
                if command in remote.replies:
                    return self.respond(remote.replies[command])
                if command == "STOR" and remote.refuses(arguments[0]):
                    return self.respond("552 Quota exceeded.")
                if command == "RNTO":
                    if not remote.renames_over:
                        return self.respond("550 File exists.")
                    remote.note(arguments[0])
                return super().process_command(command, *arguments, **more)

            def ftp_CWD(self, path):  # the stock one moves the whole process there for a moment
                self.respond("250 Done." if os.path.isdir(path) else "550 No such folder.")  # noqa: PTH112
                if os.path.isdir(path):  # noqa: PTH112
                    self.fs.cwd = self.fs.fs2ftp(path)

        Handler.authorizer.add_user("deploy", PASSWORD, str(folder), perm="elradfmwM")
        self.server = FTPServer(("127.0.0.1", 0), Handler, ioloop=IOLoop())
        self.use(folder, "ftp", self.server.address[1])
        self.thread = in_background(self.serve)

    def serve(self):
        while not self.stopping.is_set():
            self.server.ioloop.loop(0.01, blocking=False)
        self.server.close_all()

    def drop_connections(self):
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.stopping.set()
        self.thread.join()


def sftp_status(method):
    def answer(self, path, *arguments):
        try:
            result = method(self, self.remote.root / path.lstrip("/"), *arguments)
        except OSError as error:
            return paramiko.SFTPServer.convert_errno(error.errno)
        return paramiko.SFTP_OK if result is None else result

    return answer


class SftpFiles(paramiko.SFTPServerInterface):
    """Makes files as under a umask of 077. A refused upload breaks off after it has begun."""

    def __init__(self, remote):
        self.remote = remote

    stat = sftp_status(lambda _, path: paramiko.SFTPAttributes.from_stat(path.stat()))
    remove = sftp_status(lambda _, path: path.unlink())
    mkdir = sftp_status(lambda _, path, attributes: path.mkdir(0o700))
    chattr = sftp_status(lambda _, path, attributes: path.chmod(attributes.st_mode))

    @sftp_status
    def list_folder(self, path):
        return [paramiko.SFTPAttributes.from_stat(each.stat(), each.name) for each in path.iterdir()]

    @sftp_status
    def open(self, path, flags, attributes):
        handle = paramiko.SFTPHandle(flags)
        handle.readfile = os.fdopen(os.open(path, flags, 0o600), "wb" if flags & os.O_WRONLY else "rb", 0)
        if not self.remote.refuses(path.name):
            handle.writefile = handle.readfile
        return handle

    @sftp_status
    def posix_rename(self, path, target):
        if not self.remote.renames_over:
            return paramiko.SFTP_OP_UNSUPPORTED
        path.replace(self.remote.root / target.lstrip("/"))
        return self.remote.note(target)


class Sftp(Disk, paramiko.ServerInterface):
    def __init__(self, folder, monkeypatch):
        self.listener, self.transports, self.logins = socket.create_server(("127.0.0.1", 0)), [], 0
        self.key, self.user_key = paramiko.ECDSAKey.generate(), paramiko.ECDSAKey.generate()
        self.use(folder, "sftp", port := self.listener.getsockname()[1])
        self.known_hosts = folder.parent / ".ssh" / "known_hosts"
        self.known_hosts.parent.mkdir()
        self.known_hosts.write_text(f"[127.0.0.1]:{port} {self.key.get_name()} {self.key.get_base64()}\n")
        in_background(self.serve)

    def serve(self):
        with suppress(OSError):
            while True:
                connection = self.listener.accept()[0]
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.transports.append(transport := paramiko.Transport(connection))
                transport.add_server_key(self.key)
                transport.set_subsystem_handler("sftp", paramiko.SFTPServer, SftpFiles)
                transport.start_server(threading.Event(), self)

    def check_auth_password(self, user, password):
        self.logins += 1
        return paramiko.AUTH_SUCCESSFUL if (user, password) == ("deploy", PASSWORD) else paramiko.AUTH_FAILED

    def check_auth_publickey(self, user, key):
        return paramiko.AUTH_SUCCESSFUL if key == self.user_key else paramiko.AUTH_FAILED

    def check_channel_request(self, kind, number):
        return paramiko.OPEN_SUCCEEDED

    def drop_connections(self):
        for transport in self.transports:
            transport.close()

    def close(self):
        with suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.drop_connections()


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
        return Publisher(destination, LAYOUT, tmp_path / "saved").publish(files.items(), lambda: None, dry_run=dry_run)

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


@on(S3, Gcs, Ftp, Sftp)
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
