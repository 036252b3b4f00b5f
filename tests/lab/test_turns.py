import asyncio
from types import SimpleNamespace

from neuron_lab.hosts.streamlit.routes import converse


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
        line = asyncio.Lock()
        await asyncio.gather(*(learner(name, line) for name in "abc"))

    asyncio.run(room())
    assert "".join(happened) == "a-b-c-"
