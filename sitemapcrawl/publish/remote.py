"""An `out` on another machine: a bucket, where a put is atomic, or a file server, where a rename is."""

import ftplib
import logging
import os
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO, Any
from urllib.parse import SplitResult, urlsplit

from fsspec.implementations.ftp import FTPFileSystem

from sitemapcrawl.errors import JobError
from sitemapcrawl.publish.destination import STAGED, Destination
from sitemapcrawl.publish.fileserver import FileServer, as_os_error

TIMEOUT = 60
# No Content-Encoding goes with .gz: clients would unpack the file on the way, and get XML under a .gz name.
CONTENT_TYPES = {".xml": "application/xml", ".gz": "application/gzip", ".txt": "text/plain"}
# They log tracebacks for errors that they also raise, and signed headers when debugging.
NOISY_LOGGERS = ("aiobotocore", "botocore", "gcsfs", "paramiko", "s3fs")


def remote_destination(out: str, label: str) -> Destination:
    scheme, _, rest = out.partition("://")
    scheme = scheme.lower()
    if scheme not in ("s3", "gs", "sftp", "ftp"):
        raise JobError(f"Bad value for `out`: {label} is neither a folder nor s3://, gs://, sftp:// or ftp://.")
    for name in NOISY_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    if scheme in ("sftp", "ftp"):
        return (SftpServer if scheme == "sftp" else FtpServer)(_server_url(out), label)
    if not re.fullmatch(r"[\w.-]+(/[^?#]*)?", rest):
        raise JobError(f"Bad value for `out`: write {scheme}://BUCKET/FOLDER, with the credentials in the environment.")
    if scheme == "s3":
        return Bucket(_extra("s3fs", "s3").S3FileSystem, "ContentType", rest, label)
    return Bucket(_extra("gcsfs.core", "gcs").GCSFileSystem, "content_type", rest, label)


def _server_url(out: str) -> SplitResult:
    # An unescaped password may pass for a port, a path or a query, so the error repeats nothing of the URL.
    with suppress(ValueError):
        url = urlsplit(out)
        if url.hostname and url.port != 0 and "@" not in url.path and not re.search("[?#]", out):
            return url
    raise JobError(
        "Bad value for `out`: after the scheme write USER:PASSWORD@HOST:PORT/FOLDER, "
        "with any of / ? # @ [ ] in a name or password percent-encoded."
    )


def _extra(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise JobError(f"This `out` needs an extra ({error}). In the checkout: pip install '.[{extra}]'.") from None


class Bucket(Destination):
    """An object appears whole or not at all, so files are staged on this machine and put under their own names."""

    def __init__(self, client: Callable[..., Any], type_argument: str, path: str, label: str) -> None:
        self.label, self._client, self._type_argument = label, client, type_argument
        self._folder = PurePosixPath(path)
        self._staged: dict[str, tuple[int, int]] = {}  # the start and size of each in the spool

    @cached_property
    def _fs(self) -> Any:
        return self._client(use_listings_cache=False, skip_instance_cache=True)

    @cached_property
    def _spool(self) -> IO[bytes]:
        return tempfile.TemporaryFile()

    def check(self) -> None:
        self.names()
        probe = STAGED.format("check")
        try:
            self._put(probe, b"check")
        except FileNotFoundError:
            raise OSError(f"there is no bucket named {self._folder.parts[0]}") from None
        self.remove(probe)

    def names(self) -> set[str]:
        with as_os_error(), suppress(FileNotFoundError):  # a folder exists only while something is in it
            paths = map(PurePosixPath, self._fs.ls(str(self._folder), detail=False))
            return {path.name for path in paths if path.parent == self._folder}
        return set()

    def read(self, name: str) -> bytes:
        with as_os_error(name):
            return bytes(self._fs.cat_file(str(self._folder / name)))

    def stage(self, name: str, data: bytes) -> None:
        self._staged[name] = self._spool.seek(0, os.SEEK_END), len(data)
        self._spool.write(data)
        self._spool.flush()

    def swap_in(self, name: str) -> None:
        start, size = self._staged.pop(name)
        self._spool.seek(start)
        self._put(name, self._spool.read(size))

    def remove(self, name: str) -> None:
        with as_os_error(f"removing {name}"), suppress(FileNotFoundError):
            self._fs.rm_file(str(self._folder / name))

    def staged_names(self) -> set[str]:
        return set(self._staged)

    def unstage(self, name: str) -> None:
        del self._staged[name]

    def _put(self, name: str, data: bytes) -> None:
        path = self._folder / name
        with as_os_error(name):
            self._fs.pipe_file(str(path), data, **{self._type_argument: CONTENT_TYPES.get(path.suffix, "text/plain")})


class FtpServer(FileServer):
    """Uses the client under fsspec, which would pass off a failed listing or download as a missing file."""

    def _connect(self) -> Any:
        try:
            return FTPFileSystem(self._host, self._port or 21, self._user, self._password, timeout=TIMEOUT)
        except ftplib.error_perm as error:
            raise PermissionError(f"the login was refused: {error}") from None

    def _disconnect(self) -> None:
        self._fs.ftp.close()

    def _exists(self, folder: str) -> bool:
        with suppress(ftplib.error_perm):
            return bool(self._fs.ftp.cwd(folder))
        return False

    def _list(self, folder: str) -> list[str]:
        self._fs.ftp.cwd(folder)
        try:
            return [name for name, facts in self._fs.ftp.mlsd() if facts.get("type") not in ("cdir", "pdir")]
        except ftplib.error_perm:  # vsftpd has no MLSD
            return list(self._fs.ftp.nlst())

    def _make(self, folder: str) -> None:
        self._fs.ftp.mkd(folder)
        self._open_to_all(folder, "755")

    def _download(self, path: str, into: BytesIO) -> None:
        self._fs.ftp.retrbinary(f"RETR {path}", into.write)

    def _upload(self, path: str, data: bytes) -> None:
        self._fs.ftp.storbinary(f"STOR {path}", BytesIO(data))
        self._open_to_all(path, "644")

    def _delete(self, path: str) -> None:
        self._fs.ftp.delete(path)

    def _open_to_all(self, path: str, mode: str) -> None:
        with suppress(ftplib.error_perm):  # not every server has modes
            self._fs.ftp.sendcmd(f"SITE CHMOD {mode} {path}")


class SftpServer(FileServer):
    def __init__(self, url: SplitResult, label: str) -> None:
        super().__init__(url, label)
        self._paramiko = _extra("paramiko", "sftp")

    def _connect(self) -> Any:
        from fsspec.implementations.sftp import SFTPFileSystem

        client = self._paramiko.SSHClient()
        client.load_system_host_keys()  # paramiko refuses any other key

        class KnownHostsOnly(SFTPFileSystem):  # type: ignore[misc]
            def _connect(self) -> None:  # fsspec's own reads no known_hosts, and accepts every key
                self.client, self.ftp = client, client.open_sftp()
                self.ftp.get_channel().settimeout(TIMEOUT)

        keys = dict.fromkeys(("allow_agent", "look_for_keys"), not self._password)
        timeouts = dict.fromkeys(("timeout", "banner_timeout", "auth_timeout", "channel_timeout"), TIMEOUT)
        try:
            client.connect(self._host, self._port or 22, self._user or None, self._password or None, **keys, **timeouts)
            return KnownHostsOnly(self._host, skip_instance_cache=True)
        except Exception as error:
            client.close()
            if isinstance(error, self._paramiko.AuthenticationException):
                raise PermissionError(f"the login was refused: {error}") from None
            if "known_hosts" in str(error):
                raise OSError("its host key is not in ~/.ssh/known_hosts. Log in once with sftp to add it") from None
            raise

    def _disconnect(self) -> None:
        self._fs.client.close()

    def _exists(self, folder: str) -> bool:
        with suppress(FileNotFoundError):
            return bool(self._fs.ftp.stat(folder))
        return False

    def _list(self, folder: str) -> list[str]:
        return list(self._fs.ftp.listdir(folder))

    def _make(self, folder: str) -> None:
        self._fs.ftp.mkdir(folder, 0o755)
        self._open_to_all(folder, 0o755)

    def _download(self, path: str, into: BytesIO) -> None:
        self._fs.ftp.getfo(path, into)

    def _upload(self, path: str, data: bytes) -> None:
        self._fs.ftp.putfo(BytesIO(data), path, confirm=True)
        self._open_to_all(path, 0o644)

    def _delete(self, path: str) -> None:
        self._fs.ftp.remove(path)

    def _open_to_all(self, path: str, mode: int) -> None:
        with suppress(OSError):  # not every server has modes
            self._fs.ftp.chmod(path, self._fs.ftp.stat(path).st_mode & 0o7777 | mode)
