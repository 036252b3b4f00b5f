"""Worker processes, for work that would hold up everyone's drags on the event loop.

They run at low priority, so training gets only what the live views leave. Each lane serves its
calls in order, so callers that ask for one short slice at a time share it fairly.
"""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar

from cachetools.func import ttl_cache

T = TypeVar("T")

WORKERS = max(1, min(4, os.cpu_count() or 1))
IDLE_SECONDS = 120
ONE_THREAD = dict.fromkeys(
    ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


class Pool:
    """A pool that starts on first need, ends when idle, and is replaced if a worker dies."""

    def __init__(self) -> None:
        self._pool: Any = None
        self._lock = threading.Lock()

    def submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        """The function must be importable. Arguments and result are pickled."""
        with self._lock:
            self._pool = self._pool or _new_pool()
            try:
                return self._pool.submit(function, *args)
            except BrokenExecutor:
                self._pool = _new_pool()
                return self._pool.submit(function, *args)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        """For an `async def` action: other learners are served while it waits."""
        # Starting a worker takes a moment, which the event loop must not spend.
        return await asyncio.wrap_future(await asyncio.to_thread(self.submit, function, *args))

    @ttl_cache(ttl=IDLE_SECONDS / 2)
    def wake(self, rehearsal: Callable[[], object]) -> None:
        """A worker takes a second to start, which is better spent before Play is pressed."""
        threading.Thread(target=lambda: [self.submit(rehearsal) for _ in range(WORKERS)]).start()


def _new_pool() -> Any:
    # loky starts fresh interpreters on every system, and does not import the server into them.
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(WORKERS, timeout=IDLE_SECONDS, initializer=_give_way, env=ONE_THREAD)


def _give_way() -> None:
    import psutil

    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19)


QUICK = Pool()  # slices of a frame or two, which a learner is watching
LONG = Pool()  # slices of up to a second or so
