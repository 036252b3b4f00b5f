import asyncio
import threading
import time
from types import SimpleNamespace

import pytest

from neuron_lab.hosts.streamlit.routes import converse
from neuron_lab.hosts.streamlit.turns import Line
from neuron_lab.hosts.streamlit.workers import Pool, Workers


def test_waiting_messages_are_answered_in_order_with_a_look_at_the_network_between():
    happened = []

    async def learner(name, line):
        messages = iter(
            [
                {"type": "websocket.receive", "text": name},
                {"type": "websocket.disconnect", "code": 0},
            ]
        )

        async def receive():
            return next(messages)

        async def answer(text):
            happened.append(text)
            asyncio.get_running_loop().call_soon(happened.append, "-")  # the loop's next turn

        socket = SimpleNamespace(receive=receive, send_text=lambda _reply: asyncio.sleep(0))
        await converse(socket, SimpleNamespace(answer=answer, busy_seconds=0), line)

    async def room():
        line = Line()
        await asyncio.gather(*(learner(name, line) for name in "abc"))

    asyncio.run(room())
    assert "".join(happened) == "a-b-c-"


@pytest.mark.parametrize(("held_up", "most"), [(0, 2), (0.05, 1)])
def test_workers_leave_a_core_while_messages_wait(monkeypatch, held_up, most):
    running, seen, clock = set(), [], SimpleNamespace(monotonic=lambda: 100.0)
    both = threading.Barrier(most)

    def call(_pool, _function, args):
        running.add(args)
        both.wait(10)
        time.sleep(0.05)
        seen.append(len(running))
        running.remove(args)

    async def room():
        workers = Workers(line := Line())
        workers.loop.call_soon(setattr, clock, "monotonic", lambda: 100.0 + held_up)
        await line.wait()
        await asyncio.gather(*(workers.submit(print, (quick,), quick) for quick in (False, True)))

    monkeypatch.setattr(Pool, "call", call)
    monkeypatch.setattr("neuron_lab.hosts.streamlit.workers.CORES", 2)
    monkeypatch.setattr("neuron_lab.hosts.streamlit.turns.time", clock)
    asyncio.run(room())
    assert max(seen) == most
