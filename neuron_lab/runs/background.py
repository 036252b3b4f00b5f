"""Work that is done once, on first need, while views go on. Learners can share its result."""

from collections.abc import Awaitable, Callable

from neuron_lab.runs.executor import Job, spawn

POLL_MILLISECONDS = 100


class Background[T]:
    """A view repeats an action that calls `start`, until there is a `result`.

    For example, `Background(lambda: compute(make_draws))`.
    """

    def __init__(self, work: Callable[[], Awaitable[T]]) -> None:
        self.result: T | None = None
        self._work = work
        self._job: Job[T] | None = None

    @property
    def started(self) -> bool:
        return self._job is not None

    def start(self) -> Job[T]:
        """Returns at once. A failed attempt is raised here, and the next call tries again."""
        if self._job is None:
            self._job = spawn(self._run())
        elif self._job.done() and self.result is None:
            failed, self._job = self._job, None
            failed.result()
            return failed
        return self._job

    async def _run(self) -> T:
        self.result = result = await self._work()
        return result
