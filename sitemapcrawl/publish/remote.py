"""An `out` on another machine: a bucket, where a put is atomic, or a file server, where a rename is."""

import logging
import os
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import PurePosixPath
from typing import IO, Any
from urllib.parse import SplitResult, urlsplit

from sitemapcrawl.errors import JobError
from sitemapcrawl.publish.destination import STAGED, Destination
from sitemapcrawl.publish.fileserver import as_os_error
from sitemapcrawl.publish.ftp import FtpServer

# A cached index could name a shard that has since been deleted.
CACHE_CONTROL = "no-cache"
# No Content-Encoding goes with .gz: clients would unpack the file on the way, and get XML under a .gz name.
CONTENT_TYPES = {".xml": "application/xml", ".gz": "application/gzip", ".txt": "text/plain"}
# They log tracebacks for errors that they also raise, and signed headers when debugging.
NOISY_LOGGERS = ("aiobotocore", "aiohttp", "botocore", "gcsfs", "paramiko", "s3fs")


def remote_destination(out: str, label: str) -> Destination:
    scheme, _, rest = out.partition("://")
    scheme = scheme.lower()
    if scheme not in ("s3", "gs", "sftp", "ftp", "ftps"):
        raise JobError(
            f"Bad value for `out`: {label} is neither a folder nor s3://, gs://, sftp://, ftps:// or ftp://."
        )
    for name in NOISY_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    if scheme == "sftp":
        _extra("paramiko", "sftp")
        from sitemapcrawl.publish.sftp import SftpServer

        return SftpServer(_server_url(out), label)
    if scheme.startswith("ftp"):
        return FtpServer(_server_url(out), label)
    if not re.fullmatch(r"[\w.-]+(/[^?#]*)?", rest):
        raise JobError(f"Bad value for `out`: write {scheme}://BUCKET/FOLDER, with the credentials in the environment.")
    if scheme == "s3":
        return Bucket(_extra("s3fs", "s3").S3FileSystem, _s3_headers, rest, label)
    return Bucket(_extra("gcsfs.core", "gcs").GCSFileSystem, _gcs_headers, rest, label)


def _s3_headers(content_type: str) -> dict[str, Any]:
    return {"ContentType": content_type, "CacheControl": CACHE_CONTROL}


def _gcs_headers(content_type: str) -> dict[str, Any]:
    return {"content_type": content_type, "fixed_key_metadata": {"cache_control": CACHE_CONTROL}}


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

    def __init__(
        self, client: Callable[..., Any], headers: Callable[[str], dict[str, Any]], path: str, label: str
    ) -> None:
        self.label, self._client, self._headers = label, client, headers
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
            self._fs.pipe_file(str(path), data, **self._headers(CONTENT_TYPES.get(path.suffix, "text/plain")))
