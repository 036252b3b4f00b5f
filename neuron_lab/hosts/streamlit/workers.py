"""The server's executor: worker processes, for work that would hold up everyone's drags."""

import asyncio
import ctypes
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from neuron_lab.hosts.streamlit.turns import Line
from neuron_lab.lesson.language import N_, UserError
from neuron_lab.runs import executor
from neuron_lab.runs.executor import Executor, Job
from neuron_lab.runs.store import sweep_stores

CORES = os.process_cpu_count() or 1
WORKERS = min(4, CORES)
IDLE_SECONDS = 120
M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES = -3, 1_000_000
ONE_THREAD = dict.fromkeys(
    ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
# Ctrl-C reaches every process of the terminal, but only the server should answer it.
PROGRAM = """\
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[2:]
from neuron_lab.hosts.streamlit.worker import serve
serve(int(sys.argv[1]))
"""
DIED = N_("The server could not finish that, perhaps for lack of memory. Please try again.")


class Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, str(os.getpid()), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD,
        )
        self.last_used = time.monotonic()

    def ask(self, call: bytes) -> bytes | None:
        """None if the process has died."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(call, self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except EOFError, OSError, pickle.UnpicklingError:
            return None
        finally:
            self.last_used = time.monotonic()

    def end(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


class Pool:
    """Serves calls in order. Its workers start on first need and end when idle."""

    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(WORKERS, "pool")  # each waits for one worker
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def call[T](self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        """A call whose worker dies is tried once more, in a new one."""
        call = pickle.dumps((function, args), pickle.HIGHEST_PROTOCOL)
        answer = self._ask(call, fresh=False) or self._ask(call, fresh=True)
        result, error = pickle.loads(answer) if answer else (None, UserError(DIED))
        if error:
            raise error
        return result  # type: ignore[return-value]

    def _ask(self, call: bytes, fresh: bool) -> bytes | None:
        with self._lock:
            if self._closed:
                return None
            worker = self._idle.pop() if self._idle and not fresh else Worker()
            self._busy.add(worker)
        answer = worker.ask(call)
        with self._lock:
            self._busy.remove(worker)
            if answer:
                self._idle.append(worker)
            else:
                worker.end()
        return answer

    def end_idle(self, seconds: float) -> None:
        with self._lock:
            while self._idle and time.monotonic() - self._idle[0].last_used >= seconds:
                self._idle.pop(0).end()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
        self.end_idle(0)
        self.threads.shutdown(wait=False, cancel_futures=True)


class Workers(Executor):
    workers = WORKERS

    def __init__(self, line: Line) -> None:
        self.loop, self._line = asyncio.get_running_loop(), line
        self._spare_cores = asyncio.Semaphore(max(CORES - 1, 1))
        self.pools = {quick: Pool() for quick in (False, True)}
        self.tasks: set[asyncio.Task[Any]] = set()  # the loop itself holds them only weakly
        self._rehearsed: dict[object, float] = {}

    def submit[T](self, function: Callable[..., T], args: tuple[Any, ...], quick: bool) -> Job[T]:
        pool = self.pools[quick]
        call = partial(self.loop.run_in_executor, pool.threads, pool.call, function, args)
        return self.spawn(self._leaving_a_core(call)) if self._line.is_long else call()

    async def _leaving_a_core[T](self, call: Callable[[], Awaitable[T]]) -> T:
        """Drags come first. A lower priority would do that too, but starve workers on a busy laptop."""
        async with self._spare_cores:
            return await call()

    def offload[T](self, function: Callable[..., T], args: tuple[Any, ...]) -> Job[T]:
        return self.spawn(asyncio.to_thread(function, *args))

    def spawn[T](self, coroutine: Coroutine[Any, Any, T]) -> Job[T]:
        self.tasks.add(task := self.loop.create_task(coroutine))
        task.add_done_callback(self.tasks.discard)
        return task

    def warm_up(self, rehearsal: Callable[[], object], quick: bool) -> None:
        if time.monotonic() > self._rehearsed.get(rehearsal, 0):
            self._rehearsed[rehearsal] = time.monotonic() + IDLE_SECONDS / 2
            for _worker in range(1 if quick else WORKERS):
                self.submit(rehearsal, (), quick)

    async def tidy(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            for pool in self.pools.values():
                pool.end_idle(IDLE_SECONDS)
            sweep_stores()


def _give_back_large_blocks() -> None:
    """Left to itself, glibc keeps freed blocks of up to 32 MB, such as networks and files."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES)


@asynccontextmanager
async def with_workers(line: Line, _app: object) -> AsyncIterator[None]:
    """The server's lifespan."""
    _give_back_large_blocks()
    earlier, workers = executor.installed, Workers(line)
    executor.installed = workers
    workers.spawn(workers.tidy())
    try:
        yield
    finally:
        for task in workers.tasks:
            task.cancel()
        for pool in workers.pools.values():
            pool.close()
        await asyncio.gather(*workers.tasks, return_exceptions=True)
        executor.installed = earlier


def run_on_loop[T](coroutine: Coroutine[Any, Any, T]) -> T:
    """For Streamlit's threads, since only the server's loop may touch what learners share."""
    if isinstance(workers := executor.installed, Workers):
        return asyncio.run_coroutine_threadsafe(coroutine, workers.loop).result()
    return asyncio.run(coroutine)
