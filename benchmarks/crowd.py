"""Simulated learners. Each holds a real Streamlit session and a live socket, as a page does."""

import asyncio
import html
import math
import re
import secrets
import time
import urllib.request
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, Self

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

PATIENCE_SECONDS, UPLOAD_SECONDS, HEARTBEAT_SECONDS = 60, 600, 20
DRAGGABLE = re.compile(r"""data-space="(\[[^]]*\])" data-drag='([^']*)'""")


class Visitor:
    def __init__(self, url: str, lesson: str, link: str = "") -> None:
        self.url, self.lesson, self.link = url, lesson, link
        self.round_trips: list[float] = []
        self.connections = AsyncExitStack()
        self.parts: dict[str, list[str]] = {}
        self.classwork: dict[str, Any] = {}
        self.gestures, self.has_news = 0, False

    @property
    def page(self) -> str:
        return "".join(item for part in self.parts.values() for item in part)

    @property
    def epoch(self) -> float:
        found = re.search(r'data-epoch="([\d.]+)', "".join(self.parts["toolbar"]))
        return float(found[1]) if found else 0.0

    async def connect(self, path: str) -> ClientConnection:
        address = self.url.replace("http", "ws", 1) + path
        options: dict[str, Any] = {"proxy": None, "max_size": None, "compression": None}
        opening = connect(address, open_timeout=PATIENCE_SECONDS, close_timeout=1, **options)
        return await self.connections.enter_async_context(opening)

    async def __aenter__(self) -> Self:
        self.session = await self.connect("/_stcore/stream")
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.connections.aclose()

    async def run_page(self, slider: str = "", value: float = 0) -> list[Any]:
        """Run the Streamlit page, and return its elements."""
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.lesson, self.link
        if slider:
            request.rerun_script.widget_states.widgets.add(
                id=slider
            ).double_array_value.data.append(value)
        await self.session.send(request.SerializeToString())
        elements = []
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (
                message := ForwardMsg.FromString(await self.session.recv(decode=False))
            ).WhichOneof("type") != "script_finished":
                elements.append(message.delta.new_element)
        if any(element.HasField("exception") for element in elements):
            raise RuntimeError(f"/{self.lesson} showed an error")
        return elements

    async def open(self) -> None:
        """All that a browser does, after loading Streamlit's own files, to get the picture."""
        if not any(element.HasField("bidi_component") for element in await self.run_page()):
            raise RuntimeError(f"/{self.lesson} has no live view")
        self.socket, self.token = await self.connect("/live/socket"), secrets.token_hex(16)
        await self.go(self.lesson, self.link)

    async def go(self, lesson: str, link: str) -> None:
        self.lesson, self.parts = lesson, {}
        opening = {"lesson": lesson, "link": link, "token": self.token, "page": self.url}
        await self.ask(open=opening, classwork=self.classwork)

    async def hear_news(self) -> None:
        """Wait until the room calls, and ask what is new."""
        if not self.has_news:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.socket.recv(decode=False)
        self.has_news = False
        await self.ask()

    async def ask(self, **request: object) -> None:
        start = time.perf_counter()
        await self.socket.send(orjson.dumps({"id": 1, **request}), text=True)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while "id" not in (reply := orjson.loads(await self.socket.recv(decode=False))):
                self.has_news |= "news" in reply
        self.reply, self.answered = reply, time.perf_counter()
        self.round_trips.append(self.answered - start)
        for name, items in reply["parts"].items():
            shown = self.parts.get(name, [])
            self.parts[name] = [shown[i] if new is None else new for i, new in enumerate(items)]
        self.classwork |= reply.get("classwork", {})
        if "go" in reply:
            await self.go(reply["go"][0], f"{reply['go'][1]}&room={reply['room'][0]}")

    async def do(self, action: str, args: dict[str, Any], continues: bool = False) -> None:
        self.gestures += not continues
        await self.ask(events=[{"action": action, "args": args, "gesture": self.gestures}])

    async def tick(self) -> None:
        """Ask for a frame of whatever the page repeats, and wait until the next is due."""
        start, (action, milliseconds) = time.perf_counter(), self.reply["repeat"] or (None, 200)
        if action:
            event = {"action": action, "args": {"dt": milliseconds / 1000}, "quiet": True}
            await self.ask(events=[event])
        await asyncio.sleep(start + milliseconds / 1000 - time.perf_counter())

    async def stay_for[T](self, work: asyncio.Future[T]) -> T:
        """Meanwhile, report now and then that the tab is open, as a page does."""
        while not (await asyncio.wait([work], timeout=HEARTBEAT_SECONDS))[0]:
            await self.ask()
        return work.result()

    async def upload(self, key: str, name: str, content: bytes) -> None:
        address = f"{self.url}/live/upload?lesson={self.lesson}&key={key}&name={name}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        sending = asyncio.to_thread(direct.open, address, content, UPLOAD_SECONDS)
        with await self.stay_for(asyncio.ensure_future(sending)) as reply:
            await self.do("upload", {"key": key, "ticket": reply.read().decode()})

    async def press(self, testid: str) -> None:
        element = re.search(rf'<[^<]*data-testid="{testid}"[^>]*>', self.page)
        call = re.search("data-click='([^']*)'", element[0] if element else "")
        if call:
            await self.do(*orjson.loads(html.unescape(call[1])))

    async def drag_until(self, end: float) -> None:
        """Strokes of a second and a half on the first thing that can be dragged, from a 60 Hz pointer."""
        space, call = DRAGGABLE.findall(self.page)[0]
        (x0, x1, y0, y1), (action, args) = (
            orjson.loads(space)[4:],
            orjson.loads(html.unescape(call)),
        )

        def point(frame: int) -> list[float]:
            across, up = 0.5 + 0.2 * math.sin(frame / 7), 0.5 + 0.35 * math.cos(frame / 14)
            return [round(x0 + across * (x1 - x0), 5), round(y0 + up * (y1 - y0), 5)]

        while (start := time.perf_counter()) < end:
            sent = 0
            while sent < 90:
                await asyncio.sleep(start + sent / 60 - time.perf_counter())
                due = max(sent + 1, min(90, int((time.perf_counter() - start) * 60) + 1))
                points = [point(frame) for frame in range(sent, due)]
                phase = "start" if sent == 0 else "end" if due == 90 else "move"
                where = {"x": points[-1][0], "y": points[-1][1], "points": points, "phase": phase}
                await self.do(action, args | where, continues=phase != "start")
                sent = due
            await self.press("digit-clear")

    async def play_until(self, end: float) -> None:
        """Press Play and follow the animation, pressing it again whenever it has finished."""
        await self.press("play")
        while time.perf_counter() < end:
            await self.tick()
            if not self.reply["repeat"]:
                await self.press("play")

    async def slide_until(self, end: float) -> None:
        """On the stock page: move its slider as often as the page answers."""
        slider = next(e.slider.id for e in await self.run_page() if e.HasField("slider"))
        while (start := time.perf_counter()) < end:
            await self.run_page(slider, round(math.sin(start * 1000), 2))
            self.round_trips.append(time.perf_counter() - start)


@asynccontextmanager
async def room_of(url: str, pages: Iterable[tuple[str, str]]) -> AsyncIterator[list[Visitor]]:
    """A visitor for each lesson and link, with the picture open."""
    async with AsyncExitStack() as room:
        visitors = [Visitor(url, lesson, link) for lesson, link in pages]
        await asyncio.gather(*map(room.enter_async_context, visitors))
        await asyncio.gather(*(visitor.open() for visitor in visitors))
        yield visitors
