"""Servers on loopback for each kind of remote `out`."""

import json
import os
import socket
import threading
import uuid
from contextlib import suppress

import boto3
import paramiko
import trustme
from moto.server import DomainDispatcherApplication, create_backend_app
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler, TLS_FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer
from werkzeug import Request, Response
from werkzeug.serving import make_server

PASSWORD, LOGIN = "hunter2/@#", "deploy:hunter2%2F%40%23"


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
        if not path.endswith(".part") and "-lock-" not in path:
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
    is_down = False

    def __init__(self, folder, monkeypatch):
        self.moto, self.bucket = DomainDispatcherApplication(create_backend_app), uuid.uuid4().hex
        monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint := self.serve(self.answer))
        self.client = boto3.Session().client("s3", endpoint_url=endpoint)
        self.client.create_bucket(Bucket=self.bucket)
        self.out, self.arrived = f"s3://{self.bucket}/www/maps", []

    def answer(self, environ, start):
        if self.is_down:
            environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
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
        assert all(each.get("CacheControl") == "no-cache" for name, each in found.items() if name in self.arrived[-1:])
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
            if self.refuses(about["name"]) or "contentEncoding" in about or about.get("cacheControl") != "no-cache":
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
    scheme = "ftp"

    def handler(self, folder, monkeypatch):
        return FTPHandler

    def __init__(self, folder, monkeypatch):
        remote, self.connections, self.replies, self.stopping = self, [], {}, threading.Event()

        class Handler(self.handler(folder, monkeypatch)):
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
        self.use(folder, self.scheme, self.server.address[1])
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


class Ftps(Ftp):
    scheme = "ftps"

    def handler(self, folder, monkeypatch):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(trusted := folder.parent / "ca.pem")
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(own := folder.parent / "own.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
        required = {"certfile": str(own), "tls_control_required": True, "tls_data_required": True}
        return type("Secure", (TLS_FTPHandler,), required)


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
