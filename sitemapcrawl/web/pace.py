"""How hard a site may be pressed: concurrency gives way first, then a gap between requests grows."""

from collections import deque
from typing import NamedTuple

FIRST_CONCURRENCY = 2
ADAPTIVE_CEILING = 8
FIRST_GAP = 0.02
SHORTEST_GAP = 0.005
LONGEST_GAP = 30.0
LONGEST_RETRY_AFTER = 600.0
REFUSALS_OF_A_RATE_LIMIT = 8  # of the last 20 responses
RATE_WINDOW = 60.0


class PaceState(NamedTuple):
    """What the workers of a run share."""

    limit: float
    gap: float
    paused_until: float


class Pace:
    def __init__(self, concurrency: int | None, delay: float) -> None:
        self.adaptive = concurrency is None
        self.ceiling = concurrency or ADAPTIVE_CEILING
        self.limit = float(concurrency or FIRST_CONCURRENCY)
        self.delay = delay  # the user's or robots.txt's, which the gap never goes below
        self.paused_until = 0.0
        self.strained = False  # since the other workers were last told
        self._gap = 0.0
        self._learned_gap = 0.0
        self._last_start = 0.0
        self._slowed_at = 0.0
        self._refusals = 0
        self._rate_limited = False
        self._latency = 0.0
        self._own_latency = 0.0
        self._responses: deque[float] = deque(maxlen=20)
        self._were_429: deque[bool] = deque(maxlen=20)

    @property
    def gap(self) -> float:
        return max(self.delay, self._gap)

    def wait(self, now: float) -> float:
        """Seconds until the next request may start."""
        return max(self.paused_until, self._last_start + self.gap) - now

    def started(self, now: float) -> None:
        self._last_start = now

    def responded(self, started: float, now: float) -> None:
        self._refusals = 0
        self._responses.append(now)
        self._were_429.append(False)
        if self._gap:
            # Near the rate that the site has been seen to allow, creep; else recover briskly.
            self._gap *= 0.988 if self._is_near_learned else 0.9
            if self._gap < max(self._learned_gap / 2, SHORTEST_GAP):
                self._gap = self._learned_gap = 0.0
        if self.adaptive and self._is_lagging(now - started):
            if started > self._slowed_at:
                self.limit, self._slowed_at, self.strained = max(1.0, self.limit - 1), now, True
        elif not self._gap or self.limit * self._gap < now - started:  # else the gap is all that holds it back
            self.limit = min(self.ceiling, self.limit + 1 / self.limit)

    def refused(self, started: float, now: float, retry_after: float = 0, *, rate_limit: bool = False) -> None:
        """A 429, a 503 or a timeout."""
        self.strained, self._rate_limited = True, rate_limit
        self._were_429.append(rate_limit)
        if retry_after:
            self.paused_until = max(self.paused_until, now + min(retry_after, LONGEST_RETRY_AFTER))
        if started < self._slowed_at:
            return  # it was sent before the last slowing, which has yet to show its effect
        self._slowed_at = now
        self._refusals += 1
        if not retry_after and sum(self._were_429) >= REFUSALS_OF_A_RATE_LIMIT:
            self._learn_rate(now)
        if self.limit >= 2 and not self._learned_gap:
            self.limit /= 2
        elif not retry_after:
            growth = 1.5 if self._refusals > 1 else 1.1 if self._is_near_learned else 1.25
            self._gap = min(LONGEST_GAP, self._gap * growth or FIRST_GAP)

    def _learn_rate(self, now: float) -> None:
        """While a site refuses this much, the rate at which it does respond is its limit."""
        recent = [moment for moment in self._responses if moment > now - RATE_WINDOW]
        if len(recent) > 1:
            self._were_429.clear()
            self._learned_gap = min(LONGEST_GAP, (now - recent[0]) / len(recent))
            self._gap = max(self._gap, self._learned_gap)

    @property
    def _is_near_learned(self) -> bool:
        return self._gap < 2 * self._learned_gap

    def forgive(self) -> None:
        """The failures were those of single pages, not of the site."""
        if not self._rate_limited:
            self._gap = self._learned_gap

    @property
    def state(self) -> PaceState:
        return PaceState(self.limit, self._gap, self.paused_until)

    def adopt(self, shared: PaceState) -> None:
        """Take over the run's pace, or only what is stricter in it if there is strain yet to be told."""
        self.limit = min(self.limit if self.strained else self.ceiling, shared.limit)
        self._gap = max(self._gap if self.strained else 0.0, shared.gap)
        self.paused_until = max(self.paused_until, shared.paused_until)

    def _is_lagging(self, latency: float) -> bool:
        """Whether responses take much longer than those to a request that is sent alone."""
        count = len(self._responses)
        self._latency += (latency - self._latency) / min(count, 8)
        if self.limit < 2 or count <= FIRST_CONCURRENCY:  # then this is the site's own pace, not our doing
            self._own_latency += (latency - self._own_latency) / min(count, 4)
            return False
        self._own_latency = min(self._own_latency * 1.001, self._latency)
        return min(latency, self._latency) > 1.5 * self._own_latency + 0.1
