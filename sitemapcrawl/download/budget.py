"""A bound on the bytes of all the responses that are arriving at once."""

import asyncio

MAX_BYTES_IN_FLIGHT = 48 * 1024 * 1024
ORDINARY_BYTES = 1024 * 1024  # a response of this size is never put off


class ByteBudget:
    """A large response that would go over it is given up, and fetched again in its turn."""

    def __init__(self) -> None:
        self.turn = asyncio.Semaphore(1)
        self._taken: dict[int, int] = {}  # by transfer
        self._total = 0

    def take(self, transfer: object, size: int) -> bool:
        own = self._taken[id(transfer)] = self._taken.get(id(transfer), 0) + size
        self._total += size
        if self._total > MAX_BYTES_IN_FLIGHT and ORDINARY_BYTES < own < self._total:
            self.give_back(transfer)
            return False
        return True

    def give_back(self, transfer: object) -> None:
        self._total -= self._taken.pop(id(transfer), 0)
