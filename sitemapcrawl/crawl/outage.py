"""Telling a site that is down from pages that are broken."""

from collections import deque

from sitemapcrawl.items import Page

FAILURES_IN_A_ROW = 10


class OutageWatch:
    """Holds failed pages back from the ledger until the site is seen to be up after them."""

    def __init__(self) -> None:
        self.failures_in_a_row = 0
        self._held: deque[tuple[float, Page]] = deque()
        self._up_at = 0.0

    def observe(self, started: float, *, failed: bool) -> None:
        if failed:
            self.failures_in_a_row += 1
        else:
            self.failures_in_a_row, self._up_at = 0, max(self._up_at, started)

    def hold(self, page: Page, now: float) -> None:
        self._held.append((now, page))

    def __len__(self) -> int:
        return len(self._held)

    @property
    def is_suspected(self) -> bool:
        return self.failures_in_a_row >= FAILURES_IN_A_ROW

    @property
    def holds_only_page_errors(self) -> bool:
        """A few plain 500s come from a server that is there."""
        return len(self._held) < 3 and all(page.status == 500 for _, page in self._held)

    def release(self, *, everything: bool = False) -> list[Page]:
        released = []
        while self._held and (everything or self._held[0][0] < self._up_at):
            released.append(self._held.popleft()[1])
        return released
