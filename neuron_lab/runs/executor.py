"""Where long work runs. Lessons call these functions, and the host decides how they are done.

Sessions and spawned coroutines all share one event loop, so they need no locks.
"""

from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from typing import Any, Protocol


class Job[T](Protocol):
    """Work that has begun. Await it, or look at it now and then."""

    def done(self) -> bool: ...
    def result(self) -> T: ...
    def __await__(self) -> Generator[Any, None, T]: ...


@dataclass(frozen=True)
class Finished[T]:
    value: Any = None
    error: Exception | None = None

    def done(self) -> bool:
        return True

    def result(self) -> T:
        if self.error:
            raise self.error
        return self.value

    def __await__(self) -> Generator[Any, None, T]:
        yield from ()
        return self.result()


class Executor:
    """Does everything at once, which suits a script or a test. A host installs a subclass."""

    workers = 0  # how many calls can run while the caller goes on
    is_slow = False  # then scores and pictures must come less often, to leave time for training

    def submit[T](self, function: Callable[..., T], args: tuple[Any, ...], quick: bool) -> Job[T]:
        return self.offload(function, args)

    def offload[T](self, function: Callable[..., T], args: tuple[Any, ...]) -> Job[T]:
        try:
            return Finished(function(*args))
        except Exception as error:
            return Finished(error=error)

    def spawn[T](self, coroutine: Coroutine[Any, Any, T]) -> Job[T]:
        try:
            coroutine.send(None)
        except StopIteration as end:
            return Finished(end.value)
        except Exception as error:
            return Finished(error=error)
        raise RuntimeError("A spawned coroutine may await nothing but the executor's jobs")

    def warm_up(self, rehearsal: Callable[[], object], quick: bool) -> None:
        pass


installed = Executor()


def submit[T](function: Callable[..., T], *args: Any, quick: bool = False) -> Job[T]:
    """Begin a call in a worker. The function must be importable, and its values must pickle.

    `quick` is for a frame or two of work that a learner is watching. It never queues behind
    the other calls, which may take a second or so.
    """
    return installed.submit(function, args, quick)


async def compute[T](function: Callable[..., T], *args: Any, quick: bool = False) -> T:
    """For an `async def` action: other learners are served while it waits for the worker."""
    return await submit(function, *args, quick=quick)


async def offload[T](function: Callable[..., T], *args: Any) -> T:
    """For a slow call that needs this process's memory. It must not change what others read."""
    return await installed.offload(function, args)


def spawn[T](coroutine: Coroutine[Any, Any, T]) -> Job[T]:
    """Run a coroutine that outlasts the action which began it. It may await only jobs."""
    return installed.spawn(coroutine)


def warm_up(rehearsal: Callable[[], object], quick: bool = False) -> None:
    """Have the workers, or one quick one, call `rehearsal` before a learner waits for them."""
    installed.warm_up(rehearsal, quick)
