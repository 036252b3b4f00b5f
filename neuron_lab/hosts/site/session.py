"""In the browser: the worker that answers one tab, as the server's socket and routes do."""

import asyncio
import json
import pickle
from collections.abc import Callable, Coroutine
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from neuron_lab.guide import loading
from neuron_lab.hosts import lesson_loader
from neuron_lab.hosts.site.files import UNREACHABLE
from neuron_lab.lesson.language import UserError
from neuron_lab.live import writing
from neuron_lab.live.session import Session
from neuron_lab.live.uploads import find_upload, hand_over, read_upload
from neuron_lab.runs import executor
from neuron_lab.runs.executor import Executor, Job


class WebWorkers(Executor):
    """One worker for quick calls and one for the others, each started on first need."""

    workers, is_slow = 1, True

    def __init__(self) -> None:
        self._started: dict[bool, asyncio.Future[Any]] = {}
        self._rehearsed: set[object] = set()
        self._tasks: set[asyncio.Future[Any]] = set()  # the loop itself holds them only weakly

    def submit[T](self, function: Callable[..., T], args: tuple[Any, ...], quick: bool) -> Job[T]:
        return self.spawn(self._call(pickle.dumps((function, args)), quick))

    def spawn[T](self, coroutine: Coroutine[Any, Any, T]) -> Job[T]:
        self._tasks.add(task := asyncio.ensure_future(coroutine))
        task.add_done_callback(self._tasks.discard)
        return task

    def warm_up(self, rehearsal: Callable[[], object], quick: bool) -> None:
        if rehearsal not in self._rehearsed:
            self._rehearsed.add(rehearsal)
            self.submit(rehearsal, (), quick)

    async def _call(self, call: bytes, quick: bool) -> Any:
        if quick not in self._started:
            self._started[quick] = asyncio.ensure_future(js.startWorker("computing"))
        try:
            answer = await (await self._started[quick]).call("compute", to_js(call))
        except JsException as failure:
            self._started.pop(quick, None)  # the next call tries a new worker
            raise UserError(UNREACHABLE) from failure
        result, error = pickle.loads(answer.to_bytes())
        if error:
            raise error
        return result


executor.installed, writing.has_runtime = WebWorkers(), lambda: True
load_lesson, loading.checks_guides = lesson_loader(), False
_session, _turn = Session(load_lesson), asyncio.Lock()


async def answer(message: str) -> str:
    async with _turn:
        return await _session.answer(message)


def upload(query: str, content: Any) -> str:
    """Read here, since no other learner is kept waiting. Returns the ticket."""
    given = json.loads(query)
    found = find_upload(load_lesson(given["lesson"]), given["key"])
    assert found
    return hand_over(read_upload(found.read, content.to_bytes(), given["name"], given["lang"]))
