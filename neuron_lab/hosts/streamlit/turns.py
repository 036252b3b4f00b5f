"""The line in which learners' messages wait for the server's loop."""

import asyncio
import time

LONG_WAIT_SECONDS = 0.04
MEMORY_SECONDS = 0.5


class Line:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._long_until = 0.0

    @property
    def is_long(self) -> bool:
        """Whether the loop has lately had more to do than it could."""
        return time.monotonic() < self._long_until

    async def wait(self) -> None:
        """One answer for each turn of the loop, in order of arrival.

        Answered in bunches, the last of a bunch would miss the next one every time, and get half
        the updates.
        """
        joined = time.monotonic()
        async with self._lock:
            await asyncio.sleep(0)
        if (now := time.monotonic()) - joined > LONG_WAIT_SECONDS:
            self._long_until = now + MEMORY_SECONDS
