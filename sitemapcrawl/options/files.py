"""Reading the files that options name."""

import os
from pathlib import Path

from w3lib.encoding import html_to_unicode

from sitemapcrawl.errors import JobError

MAX_FILE_BYTES = 512 * 1024 * 1024


def is_file(written: str) -> bool:
    return os.path.isfile(os.path.expanduser(written))  # noqa: PTH111, PTH113 - pathlib raises on a long URL


def read_text(path: Path, option: str) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise JobError(f"The `{option}` file {path} is over the limit of 512 MB.")
        return html_to_unicode(None, path.read_bytes())[1]
    except OSError as error:
        raise JobError(f"Cannot read the `{option}` file {path}: {error.strerror}.") from None
