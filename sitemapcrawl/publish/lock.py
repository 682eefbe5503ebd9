"""One publisher at a time for an `out`."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sitemapcrawl.publish.destination import Destination

LAPSES_AFTER = 600  # seconds, since its owner may have been killed
_NAME = "sitemapcrawl-lock-{}.txt"  # with no leading dot, since some servers leave those out of listings
_is_claim = re.compile(_NAME.format("[0-9a-f]+")).fullmatch


class FolderLock:
    """It is on the folder itself, so it leaves no file in a web root, and ends with its process."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def acquire(self) -> bool:
        import fcntl  # not on Windows

        self._descriptor = os.open(self._path, os.O_RDONLY)
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.release()
            return False
        except OSError:
            pass  # some network file systems lock no folder
        return True

    def renew(self) -> None:
        pass

    def release(self) -> None:
        os.close(self._descriptor)


class Claim:
    """Each writes a claim and then looks for others. Of two that do so at once, at least one backs off."""

    def __init__(self, destination: "Destination", owner: str) -> None:
        """An owner takes over its own claim at once, so it must never run twice at a time."""
        self._destination, self._name, self._renewed = destination, _NAME.format(owner), 0.0

    def acquire(self) -> bool:
        self._renewed = 0
        self.renew()
        is_taken = True
        try:
            is_taken = any(map(self._is_held, filter(_is_claim, self._destination.names() - {self._name})))
        finally:
            if is_taken:
                self.release()
        return not is_taken

    def renew(self) -> None:
        if (now := time.time()) > self._renewed + LAPSES_AFTER / 10:
            self._destination.stage(self._name, b"%d" % now)
            self._destination.swap_in(self._name)
            self._renewed = now

    def release(self) -> None:
        with suppress(OSError):  # then it lapses
            self._destination.remove(self._name)

    def _is_held(self, name: str) -> bool:
        with suppress(FileNotFoundError, PermissionError):  # it has just been released
            written = self._destination.read(name)
            if written.isdigit() and int(written) > time.time() - LAPSES_AFTER:
                return True
            self._destination.remove(name)
        return False
