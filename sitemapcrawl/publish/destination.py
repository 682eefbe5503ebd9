"""Where the files go. `out` may be a web root, so nothing in it is touched but our own files."""

import os
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from sitemapcrawl.errors import JobError
from sitemapcrawl.options.values import without_password
from sitemapcrawl.publish.lock import Claim, FolderLock

STAGED = ".sitemapcrawl-{}.part"


class Lock(Protocol):
    def acquire(self) -> bool: ...

    def renew(self) -> None: ...

    def release(self) -> None: ...


class Destination(ABC):
    label: str

    @abstractmethod
    def check(self) -> None:
        """Fails now if writing is bound to fail later."""

    @abstractmethod
    def names(self) -> set[str]: ...

    @abstractmethod
    def read(self, name: str) -> bytes: ...

    @abstractmethod
    def stage(self, name: str, data: bytes) -> None:
        """Makes a file ready, without any reader seeing it."""

    @abstractmethod
    def swap_in(self, name: str) -> None: ...

    @abstractmethod
    def remove(self, name: str) -> None: ...

    def lock(self, owner: str) -> Lock:
        return Claim(self, owner)

    def staged_names(self) -> set[str]:
        """Those of a run that was killed, too."""
        prefix, suffix = STAGED.split("{}")
        return {
            name[len(prefix) : -len(suffix)]
            for name in self.names()
            if name.startswith(prefix) and name.endswith(suffix)
        }

    def unstage(self, name: str) -> None:
        self.remove(STAGED.format(name))

    @contextmanager
    def failing_clearly(self, doing: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise JobError(f"Cannot {doing} `out`, {self.label}: {error.strerror or error}.") from None


class Folder(Destination):
    def __init__(self, path: str) -> None:
        self.label = path
        self._path = Path(path).expanduser().absolute()

    def check(self) -> None:
        nearest = next(folder for folder in (self._path, *self._path.parents) if os.path.lexists(folder))
        tempfile.TemporaryFile(dir=nearest).close()

    def names(self) -> set[str]:
        return {path.name for path in self._path.iterdir()} if self._path.exists() else set()

    def read(self, name: str) -> bytes:
        try:
            return (self._path / name).read_bytes()
        except OSError as error:
            raise OSError(error.errno, f"{name}: {error.strerror}") from None  # the errno keeps its subclass

    def lock(self, owner: str) -> Lock:
        self._make()
        return Claim(self, owner) if sys.platform == "win32" else FolderLock(self._path)

    def _make(self) -> None:
        """The web server must be able to read it, whatever the umask of a cron job or a service."""
        for folder in reversed((self._path, *self._path.parents)):
            if not folder.exists():
                folder.mkdir(exist_ok=True)
                folder.chmod(folder.stat().st_mode | 0o755)

    def stage(self, name: str, data: bytes) -> None:
        self._make()
        staged = self._path / STAGED.format(name)
        staged.unlink(missing_ok=True)
        with staged.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        staged.chmod(staged.stat().st_mode | 0o644)

    def swap_in(self, name: str) -> None:
        (self._path / STAGED.format(name)).replace(self._path / name)

    def remove(self, name: str) -> None:
        (self._path / name).unlink(missing_ok=True)


def destination_for(out: str) -> Destination:
    if "://" not in out.removeprefix("file://"):
        return Folder(out.removeprefix("file://"))
    from sitemapcrawl.publish.remote import remote_destination

    return remote_destination(out, without_password(out))


def check_report_folder(path: str, option: str) -> None:
    if "://" in path:
        raise JobError(f"Bad value for `{option}`: a report is written to a local folder.")
    try:
        Folder(path).check()
    except OSError as error:
        raise JobError(f"Cannot write to `{option}`, {path}: {error.strerror}.") from None
