"""What FTP and SFTP destinations share."""

import ftplib
import secrets
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any, TypeVar
from urllib.parse import SplitResult, unquote

from sitemapcrawl.protocol.writer import file_digest
from sitemapcrawl.publish.destination import STAGED, Destination

T = TypeVar("T")

TIMEOUT = 60


@contextmanager
def as_os_error(subject: str = "", password: str = "") -> Iterator[None]:
    """Each client has errors of its own, with no common base. Those that the publisher tells apart keep their kind."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "strerror", None) or str(error) or f"the connection was lost ({type(error).__name__})"
        cause = " ".join((cause.replace(password, "***") if password else cause).split()).rstrip(".")
        message = f"{subject}: {cause}" if subject else cause
        if isinstance(error, PermissionError | ftplib.error_perm):
            raise PermissionError(message) from None
        raise (FileNotFoundError if isinstance(error, FileNotFoundError) else OSError)(message) from None


class FileServer(Destination):
    """A folder behind a connection, where files are uploaded under a staged name and renamed over the live ones."""

    def __init__(self, url: SplitResult, label: str) -> None:
        self.label, self._scheme, self._host, self._port = label, url.scheme, url.hostname or "", url.port
        self._user, self._password = unquote(url.username or ""), unquote(url.password or "")
        self._folder = PurePosixPath("/", unquote(url.path).lstrip("/"))
        self._client: Any = None
        self._staged: dict[str, str] = {}  # their digests; some servers leave dot files out of listings

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _rename(self, path: str, target: str) -> None: ...

    @abstractmethod
    def _exists(self, folder: str) -> bool: ...

    @abstractmethod
    def _list(self, folder: str) -> list[str]: ...

    @abstractmethod
    def _make(self, folder: str) -> None: ...

    @abstractmethod
    def _download(self, path: str, into: BytesIO) -> None: ...

    @abstractmethod
    def _upload(self, path: str, data: bytes) -> None: ...

    @abstractmethod
    def _delete(self, path: str) -> None: ...

    def check(self) -> None:
        """Tries all that publishing does, in the nearest folder that exists."""
        self.names()
        nearest = self._do("", self._missing_folders)[0]
        new, old = (str(nearest / STAGED.format(secrets.token_hex(4))) for _ in range(2))
        try:
            self._do(f"a test file in {nearest}", lambda: (self._upload(new, b"new"), self._upload(old, b"old")))
            self._do("renaming one file over another", lambda: self._rename(new, old))
        except OSError:
            for path in (new, old):
                with suppress(OSError):
                    self._do("", lambda: self._delete(path))  # noqa: B023
            raise
        self._do(f"removing {old}", lambda: self._delete(old))
        self._hang_up()

    def names(self) -> set[str]:
        folder = str(self._folder)
        return set(self._do("", lambda: self._list(folder) if self._exists(folder) else []))

    def read(self, name: str) -> bytes:
        def download() -> bytes:
            self._download(str(self._folder / name), data := BytesIO())
            return data.getvalue()

        return self._do(name, download)

    def stage(self, name: str, data: bytes) -> None:
        def upload() -> None:
            for folder in self._missing_folders()[1]:
                self._make(str(folder))
            self._upload(self._staged_path(name), data)

        self._staged[name] = file_digest(data)
        self._do(name, upload)

    def swap_in(self, name: str) -> None:
        try:
            self._do(name, lambda: self._rename(self._staged_path(name), str(self._folder / name)))
        except (FileNotFoundError, PermissionError):
            # The second try finds nothing to rename, if only the reply to the first was lost.
            if name not in self.names() or file_digest(self.read(name)) != self._staged.get(name):
                raise
        self._staged.pop(name, None)

    def remove(self, name: str) -> None:
        try:
            self._do(f"removing {name}", lambda: self._delete(str(self._folder / name)))
        except (FileNotFoundError, PermissionError):
            if name in self.names():
                raise

    def staged_names(self) -> set[str]:
        return super().staged_names() | self._staged.keys()

    def unstage(self, name: str) -> None:
        self._staged.pop(name, None)
        with suppress(FileNotFoundError, PermissionError):  # its upload may never have begun
            super().unstage(name)

    def _staged_path(self, name: str) -> str:
        return str(self._folder / STAGED.format(name))

    def _missing_folders(self) -> tuple[PurePosixPath, list[PurePosixPath]]:
        """The nearest folder that exists, and those to be made below it."""
        folder, missing = self._folder, list[PurePosixPath]()
        while folder != folder.parent and not self._exists(str(folder)):
            folder, missing = folder.parent, [folder, *missing]
        return folder, missing

    def _do(self, subject: str, step: Callable[[], T]) -> T:
        """A step whose connection is lost, or has died while it was idle, is tried once more on a new one."""
        try:
            return self._try(subject, step)
        except (PermissionError, FileNotFoundError):
            raise
        except OSError:
            return self._try(subject, step)

    def _try(self, subject: str, step: Callable[[], T]) -> T:
        with as_os_error(password=self._password):
            self._client = self._client or self._connect()
        try:
            with as_os_error(subject, self._password):
                return step()
        except OSError:
            self._hang_up()  # a broken transfer leaves replies unread
            raise

    def _hang_up(self) -> None:
        with suppress(Exception):
            self._client.close()
        self._client = None
