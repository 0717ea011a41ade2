"""Limit the requests in flight."""

import asyncio
import heapq
import itertools
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Gate:
    """A semaphore that serves high priorities first, narrows under pressure and widens again."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.limit = float(width)
        self.in_flight = 0
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()
        self._narrowed = float("-inf")

    @asynccontextmanager
    async def slot(self, priority: float = 0) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (-priority, next(self._arrivals), turn))
        self._admit()
        try:
            await turn
            yield
        finally:
            turn.cancel()
            if not turn.cancelled():
                self.in_flight -= 1
                self._admit()

    def narrow(self) -> None:
        # One overload fails many requests at once, and should count once.
        if time.monotonic() - self._narrowed > 1:
            self._narrowed = time.monotonic()
            self.limit = max(1.0, self.limit / 2)

    def widen(self) -> None:
        self.limit = min(float(self.width), self.limit + 0.25)

    def _admit(self) -> None:
        while self._waiting and self.in_flight < int(self.limit):
            turn = heapq.heappop(self._waiting)[2]
            if not turn.done():
                self.in_flight += 1
                turn.set_result(None)
