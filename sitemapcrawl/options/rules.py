"""The tables of the TOML file: `[[rules]]`, `[[mute]]` and `[news]`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sitemapcrawl.options import values
from sitemapcrawl.protocol.limits import CHANGEFREQS, NEWS_LANGUAGE


@dataclass(frozen=True)
class Rule:
    match: tuple[str, ...]
    priority: float | None = None
    changefreq: str | None = None
    shard: str | None = None
    news: bool | None = None


@dataclass(frozen=True)
class Publication:
    name: str
    language: str


@dataclass(frozen=True)
class Mute:
    check: tuple[str, ...]
    match: tuple[str, ...] = ()
    reason: str = ""


def mutes(value: Any) -> tuple[Mute, ...]:
    if not isinstance(value, list):
        raise ValueError("write each as a [[mute]] table in the file that `config` names")
    converters = {"check": _checks, "match": values.words, "reason": values.text}
    return tuple(Mute(**_table(table, converters, ["check"], f"mute {at}")) for at, table in enumerate(value, 1))


def _checks(value: Any) -> tuple[str, ...]:
    return tuple(name.lower().replace("_", "-").strip(",") for name in values.words(value))


def rules(value: Any) -> tuple[Rule, ...]:
    if not isinstance(value, list):
        raise ValueError("write each rule as a [[rules]] table in the file that `config` names")
    converters = {
        "match": values.words,
        "priority": _priority,
        "changefreq": values.choice(*CHANGEFREQS),
        "shard": _shard,
        "news": values.boolean,
    }
    return tuple(Rule(**_table(table, converters, ["match"], f"rule {at}")) for at, table in enumerate(value, 1))


def publication(value: Any) -> Publication:
    converters = {"name": values.text, "language": _language}
    return Publication(**_table(value, converters, list(converters), "[news]"))


def _table(table: Any, converters: Mapping[str, values.Converter], required: list[str], title: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(f"{title} must be a table in the file that `config` names")
    converted = {}
    for written, value in table.items():
        name = written.lower()
        if name not in converters:
            raise ValueError(f"{title} has the unknown key `{written}`; it may have {', '.join(converters)}")
        try:
            converted[name] = converters[name](value)
        except ValueError as error:
            raise ValueError(f"{title}, `{name}`: {error}") from None
    if missing := [name for name in required if name not in converted]:
        raise ValueError(f"{title} needs `{missing[0]}`")
    return converted


def _priority(value: Any) -> float:
    number = float(str(value).replace(",", "."))
    if not 0 <= number <= 1:
        raise ValueError(f"{value} is not between 0 and 1")
    return round(number, 2)


def _shard(value: Any) -> str:
    return str(values.matching(r"[A-Za-z][A-Za-z0-9_-]{0,39}", "a name of letters, digits, - and _")(value)).lower()


def _language(value: Any) -> str:
    code = values.text(value).lower().replace("_", "-")
    code = code if code in ("zh-cn", "zh-tw") else code.partition("-")[0]  # Google takes no other region
    return str(values.matching(NEWS_LANGUAGE, "an ISO 639 language code")(code))
