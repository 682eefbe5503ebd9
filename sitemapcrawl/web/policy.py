"""What can be decided about a URL from its path alone."""

from collections.abc import Iterable

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.patterns import Patterns
from sitemapcrawl.web.robots import AGENT, RobotsRules
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.web.urls import MAX_URL_LENGTH, repeating_part, split_origin

# Cloudflare puts these links into pages, for hidden e-mail addresses and to catch robots.
_CLOUDFLARES = ("/cdn-cgi/l/", "/cdn-cgi/content")


class UrlPolicy:
    def __init__(
        self,
        scope: Scope,
        robots_text: str,
        *,
        engine: str,
        include: Iterable[str] = (),
        exclude: Iterable[str] = (),
        no_trap: Iterable[str] = (),
        staging: bool = False,
    ) -> None:
        self.ours, self.engines = RobotsRules(robots_text, AGENT), RobotsRules(robots_text, engine)
        self.include, self.exclude, self.no_trap = Patterns(include), Patterns(exclude), Patterns(no_trap)
        self._scope, self._robots_text = scope, robots_text
        self._by_kind: dict[str, RobotsRules] = {}
        self._staging = staging
        self._longest = MAX_URL_LENGTH - max(len(scope.loc(scope.folder)) - len(scope.folder), len(scope.origin))

    def fetch_refusal(self, path: str) -> Outcome | None:
        if len(path) > self._longest:
            return Outcome.URL_TOO_LONG
        if self.exclude.first_match(path) or path.startswith(_CLOUDFLARES):
            return Outcome.EXCLUDED
        if not self.ours.allows(self._as_robots_see(path)):
            return Outcome.BLOCKED
        if repeating_part(path) and not self.is_trap_exempt(path):
            return Outcome.TRAP
        return None

    def listing_refusal(self, path: str) -> Outcome | None:
        """For a page that has been fetched, perhaps under other rules."""
        if refusal := self.fetch_refusal(path):
            return refusal
        return None if self.engines.allows(self._as_robots_see(path)) else Outcome.BLOCKED

    def engine_may_fetch(self, url: str, kind: str = "") -> bool:
        """Of other origins, nothing is known. Google has a robot for each `kind`: image, video and news."""
        origin, path = split_origin(url)
        return origin not in (self._scope.origin, self._scope.public.origin) or self.engines_for(kind).allows(path)

    def engines_for(self, kind: str) -> RobotsRules:
        if not kind or self.engines.agent != "googlebot":
            return self.engines
        if kind not in self._by_kind:
            self._by_kind[kind] = RobotsRules(self._robots_text, f"googlebot-{kind}")
        return self._by_kind[kind]

    def includes(self, path: str) -> bool:
        return not self.include or self.include.first_match(path) is not None

    def is_trap_exempt(self, path: str) -> bool:
        return self.no_trap.first_match(path) is not None

    def rule_behind(self, outcome: Outcome, path: str) -> str | None:
        if outcome is Outcome.EXCLUDED:
            return self.exclude.first_match(path) or "it is Cloudflare's, and no page"
        if outcome is Outcome.TRAP and (part := repeating_part(path)):
            return f"the path repeats itself after {part}"
        for rules in (self.ours, self.engines) if outcome is Outcome.BLOCKED else ():
            if not rules.allows(seen := self._as_robots_see(path)):
                return f"for {rules.agent}, {rules.forbidding_line(seen)}"
        return None

    def _as_robots_see(self, path: str) -> str:
        return self._scope.public_path(path) if self._staging else path
