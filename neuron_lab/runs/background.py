"""Work that is done once, on first need, while views go on. Learners can share its result."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

T = TypeVar("T")

POLL_MILLISECONDS = 100


class Background(Generic[T]):
    """A view repeats an action that calls `start`, until there is a `result`."""

    def __init__(self, work: Callable[[], T]) -> None:
        self.result: T | None = None
        self._work = work
        self._thread = ThreadPoolExecutor(1, "background")
        self._job: Future[T] | None = None

    @property
    def started(self) -> bool:
        return self._job is not None

    def start(self) -> Future[T]:
        """Returns at once. A failed attempt is raised here, and the next call tries again."""
        if self._job is None:
            self._job = self._thread.submit(self._run)
        elif self._job.done() and (error := self._job.exception()):
            self._job = None
            raise error
        return self._job

    def _run(self) -> T:
        self.result = result = self._work()
        return result
