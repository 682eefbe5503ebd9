"""What can be decided about a URL from its address alone."""

from collections.abc import Iterable

from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.patterns import Patterns
from sitemapcrawl.web.robots import AGENT, RobotsRules
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.web.traps import repeating_part
from sitemapcrawl.web.urls import MAX_URL_LENGTH


class Gate:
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
        self._scope = scope
        self._staging = staging
        self._longest = MAX_URL_LENGTH - max(len(scope.loc(scope.folder)) - len(scope.folder), len(scope.origin))

    def against_fetching(self, address: str) -> Outcome | None:
        if len(address) > self._longest:
            return Outcome.URL_TOO_LONG
        if self.exclude.first_match(address):
            return Outcome.EXCLUDED
        if not self.ours.allows(self._as_robots_see(address)):
            return Outcome.BLOCKED
        if repeating_part(address) and not self.spares(address):
            return Outcome.TRAP
        return None

    def against_listing(self, address: str) -> Outcome | None:
        """For a page that has been fetched, perhaps under other rules."""
        if refusal := self.against_fetching(address):
            return refusal
        return None if self.engines.allows(self._as_robots_see(address)) else Outcome.BLOCKED

    def includes(self, address: str) -> bool:
        return not self.include or self.include.first_match(address) is not None

    def spares(self, address: str) -> bool:
        return self.no_trap.first_match(address) is not None

    def rule_behind(self, outcome: Outcome, address: str) -> str | None:
        if outcome is Outcome.EXCLUDED:
            return self.exclude.first_match(address)
        if outcome is Outcome.TRAP and (part := repeating_part(address)):
            return f"the path repeats itself after {part}"
        for rules in (self.ours, self.engines) if outcome is Outcome.BLOCKED else ():
            if not rules.allows(seen := self._as_robots_see(address)):
                return f"for {rules.agent}, {rules.forbidding_line(seen) or 'by a misspelt rule'}"
        return None

    def _as_robots_see(self, address: str) -> str:
        return self._scope.public_address(address) if self._staging else address
