"""From what users type, in an argument or in TOML, to values. Each converter raises ValueError with the reason."""

import os
import re
from collections.abc import Callable
from typing import Any

import click

Converter = Callable[[Any], Any]

SECRET_PREFIX = "env:"
_SECONDS = {"": 1, "ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_DURATION_PART = re.compile(
    r"(\d+(?:\.\d*)?|\.\d+)\s*(?:(ms)|(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:(?:ou)?rs?)?|(d)(?:ays?)?|(w)(?:eeks?)?|$)\s*"
)
_HEADER_NAME = r"[A-Za-z][A-Za-z0-9_-]*"
# White space before `Name:`, but not within brackets, as in a browser's "(X11; rv:140.0)".
_NEXT_HEADER = re.compile(rf"\s*\n\s*|(?<![:\s])\s+(?!env:)(?={_HEADER_NAME}:(?!//))(?![^(\n]*\))")


def _by_click(kind: click.ParamType[Any]) -> Converter:
    def convert(value: Any) -> Any:
        try:
            return kind.convert(str(value).strip(), None, None)
        except click.BadParameter as error:
            raise ValueError(error.message.replace(" range.", ".").rstrip(".")) from None

    return convert


boolean = _by_click(click.BOOL)


def whole(least: int, most: int | None = None) -> Converter:
    convert = _by_click(click.IntRange(least, most))
    return lambda value: convert(re.sub(r"(?<=\d),(?=\d{3}\b)", "", str(value)))


def choice(*names: str) -> Converter:
    return _by_click(click.Choice(names, case_sensitive=False))


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("it must be some text")
    return value.strip()


def matching(pattern: str, expectation: str) -> Converter:
    def convert(value: Any) -> str:
        if not re.fullmatch(pattern, text(value)):
            raise ValueError(f"{value!r} is not {expectation}")
        return text(value)

    return convert


def words(value: Any) -> tuple[str, ...]:
    return tuple(map(text, value)) if isinstance(value, list) else tuple(text(value).split())


def duration(value: Any) -> float:
    """Seconds, from `90`, `1.5s`, `26h`, `7d` or `1h30m`."""
    written = str(value).strip().lower()
    if not written or _DURATION_PART.sub("", written) or re.search(r"[a-z][\s\d.]+$", written):
        raise ValueError(f"{value!r} is not a time such as 30s, 10m, 26h or 7d")
    return sum(float(number) * _SECONDS["".join(units)] for number, *units in _DURATION_PART.findall(written))


def positive_duration(value: Any) -> float:
    if not 0 < (seconds := duration(value)) <= 365 * _SECONDS["d"]:
        raise ValueError("it must be more than 0, and at most a year")
    return seconds


def share(value: Any) -> float:
    """A part of one, from `20%`, `20` or `0.2`."""
    found = re.fullmatch(r"(\d+(?:\.\d+)?|\.\d+)\s*(%?)", str(value).strip())
    if not found or float(found[1]) > 100:
        raise ValueError(f"{value!r} is not a share such as 20%")
    number = float(found[1])
    if number == 1 and not found[2]:
        raise ValueError("1 could mean 1% or 100%: add the % sign")
    return number / 100 if found[2] or number > 1 else number


def keyword_or_file(*keywords: str) -> Converter:
    return lambda value: text(value).lower() if text(value).lower() in keywords else text(value)


def selector(value: Any) -> str:
    from turbohtml import Element  # not needed for --help

    written = ", ".join(words(value)) if isinstance(value, list) else text(value)
    Element("div").select(written)
    return written


def time_or_selector(value: Any) -> float | str:
    """No selector begins with a digit."""
    return positive_duration(value) if re.match(r"\s*\.?\d", str(value)) else selector(value)


def web_url(value: Any) -> str:
    from sitemapcrawl.web.urls import absolute  # not needed for --help

    written = text(value)
    url = absolute(written if "://" in written else f"https://{written}")
    if url is None or written.startswith(("/", ".")):
        raise ValueError(f"{without_password(written)!r} is not an http or https URL")
    return url


def secret(value: Any) -> str:
    """The text itself, or that of the environment variable which `env:NAME` names."""
    written = text(value)
    if not written.startswith(SECRET_PREFIX):
        return written
    name = written.removeprefix(SECRET_PREFIX)
    if not os.environ.get(name, "").strip():
        raise ValueError(f"the environment variable {name} is not set")
    return os.environ[name].strip()


def header_value(value: Any) -> str:
    """The text, `env:NAME`, or a scheme and then `env:NAME`, as in `Bearer env:TOKEN`."""
    with_scheme = re.fullmatch(rf"(\w+ +)({SECRET_PREFIX}\w+)", text(value))
    revealed = with_scheme[1] + secret(with_scheme[2]) if with_scheme else secret(value)
    if not re.fullmatch(r"[\t -~]+", revealed):
        raise ValueError("a header's value must be one line of ASCII")
    return revealed


def credentials(value: Any) -> str:
    if ":" not in (revealed := secret(value)):
        raise ValueError("it must be USER:PASSWORD; a token goes in `headers`")
    user, _, password = revealed.partition(":")
    return f"{user}:{secret(password) if password.startswith(SECRET_PREFIX) else password}"


def headers(value: Any) -> dict[str, str]:
    """From a table, or from `Name: value` pairs."""
    if not isinstance(value, dict):
        lines = value if isinstance(value, list) else _NEXT_HEADER.split(secret(value))
        pairs = [re.fullmatch(rf"({_HEADER_NAME})\s*[:=](.*)", secret(line)) for line in lines]
        if not all(pairs):
            raise ValueError("each header must be written `Name: value`")
        value = {pair[1]: pair[2] for pair in pairs if pair}
    if not all(re.fullmatch(_HEADER_NAME, name) for name in value):
        raise ValueError("a header's name may hold only letters, digits and hyphens")
    return {name.title(): header_value(str(each)) for name, each in value.items()}


def without_password(location: str) -> str:
    """A URL that is fit to be shown or stored."""
    location = re.sub(r"^((?:[\w+]+://)?[^/:]*):(?!//).*@", r"\1@", location)
    return re.sub(r"(password=)[^&\s]*", r"\1***", location)


def indexnow_key(value: Any) -> str:
    if not re.fullmatch(r"[A-Za-z0-9-]{8,128}", key := secret(value)):
        raise ValueError("a key is 8 to 128 letters, digits and hyphens")
    return key
