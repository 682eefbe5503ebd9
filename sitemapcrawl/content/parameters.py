"""Parameters that change nothing, such as a session id with an unknown name."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sitemapcrawl.content.cuts import IDLE, WHOLE_SITE, Cut
from sitemapcrawl.content.families import is_token
from sitemapcrawl.web.urls import parameters, without_parameters

SEVERAL = 4
# Plain values, unlike tokens, often name real pages: ?id=1 to ?id=5 may simply all be sold out.
MANY = 100
PATHS_FOR_WHOLE_SITE = 5
MEMORY = 100_000


@dataclass(slots=True)
class _Trial:
    variant: int
    values: set[str] = field(default_factory=set)


class IdleParameters:
    """Finds parameters whose value changes neither a page's content nor its links."""

    def __init__(self, plain_values: int = MANY) -> None:
        self._plain_values = plain_values
        self._trials: dict[tuple[str, str], _Trial] = {}  # by parameter, and the path without it
        self._working: set[tuple[str, str]] = set()  # path and parameter
        self._token_paths: dict[str, set[str]] = {}

    def observe(self, path: str, variant: int) -> Iterator[Cut]:
        for memory in (self._trials, self._working):
            if len(memory) > MEMORY:
                memory.clear()
        stem = path.partition("?")[0]
        for name, value in parameters(path):
            if (stem, name) in self._working:
                continue
            trial = self._trials.setdefault((name, without_parameters(path, {name})), _Trial(variant))
            if trial.variant != variant:
                self._working |= {(stem, name), (WHOLE_SITE, name)}
                continue
            trial.values.add(value)
            tokens = all(map(is_token, trial.values))
            if len(trial.values) == (SEVERAL if tokens else self._plain_values):
                yield Cut(IDLE, stem, name)
                paths = self._token_paths.setdefault(name, set())
                if tokens and len(paths) < PATHS_FOR_WHOLE_SITE:
                    paths.add(stem)
                    if len(paths) == PATHS_FOR_WHOLE_SITE and (WHOLE_SITE, name) not in self._working:
                        yield Cut(IDLE, WHOLE_SITE, name)

    def works(self, cut: Cut) -> bool:
        """Whether a later page has shown that the parameter does matter."""
        return (cut.pattern, cut.parameter) in self._working
