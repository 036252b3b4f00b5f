"""Sixty learners on one server, on loopback, beside ten on a stock page. It stops by itself."""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress

import numpy as np
import orjson
from websockets.exceptions import ConnectionClosed

from benchmarks.baseline import megabytes, print_table, stock_server
from benchmarks.crowd import Visitor, room_of
from neuron_lab.lesson.course import COURSE
from pages import load_lesson
from scripts.harness import Server

Doing = Callable[[Visitor, float], Awaitable[None]]
Role = tuple[str, str, Doing]

DRAGGING: Role = "perceptron", "scene=decide", Visitor.drag_until
DRAWING: Role = "digits", "scene=draw", Visitor.drag_until
PLAYING: Role = (
    "playground",
    "scene=train&data=spiral&hidden=8,8,8&batch=10&speed=max",
    Visitor.play_until,
)
TRAINING: Role = "training", "scene=train&epochs=30", Visitor.play_until


async def flood(visitor: Visitor, end: float) -> None:
    """Full messages as fast as they are taken, with the replies thrown away."""
    stroke = {"x": 0.5, "y": 0.5, "phase": "move"}
    message = orjson.dumps({"id": 1, "events": [{"action": "move_line", "args": stroke}] * 16})
    while time.perf_counter() < end:
        for _ in range(50):
            await visitor.socket.send(message, text=True)
        for _ in range(50):
            await visitor.socket.recv(decode=False)


async def stall(visitor: Visitor, end: float) -> None:
    """Asks for whole pages and never reads them."""
    for _ in range(2000):
        await visitor.socket.send('{"id":1,"events":[{"action":"unknown"}]}')
    await asyncio.sleep(end - time.perf_counter())


async def rubbish(visitor: Visitor, end: float) -> None:
    while time.perf_counter() < end:
        socket = await visitor.connect("/live/socket")
        with suppress(ConnectionClosed):
            await socket.send("[" * 900_000)
            await socket.recv()
        await asyncio.sleep(0.05)


def figures(visitors: Sequence[Visitor], seconds: float) -> list[str]:
    slowest = min(len(visitor.round_trips) for visitor in visitors) / seconds
    trips = np.concatenate([visitor.round_trips for visitor in visitors])
    return [f"{slowest:.1f}", f"{1000 * np.percentile(trips, 95):.0f} ms"]


async def lesson_hour(server: Server, roles: Sequence[Role], seconds: float) -> list[str]:
    start = time.perf_counter()
    async with room_of(server.url, [role[:2] for role in roles]) as visitors:
        opened, start = time.perf_counter() - start, time.perf_counter()
        for visitor in visitors:
            visitor.round_trips.clear()
        await asyncio.gather(
            *(role[2](v, start + seconds) for v, role in zip(visitors, roles, strict=True))
        )
        elapsed = time.perf_counter() - start
        handling = [
            v for v, role in zip(visitors, roles, strict=True) if role[2] is Visitor.drag_until
        ]
        row = [*figures(handling, elapsed), f"{opened:.1f} s", f"{megabytes(server):.0f} MB"]
        shares = []
        for kind in (PLAYING, TRAINING):
            epochs = [v.epoch for v, role in zip(visitors, roles, strict=True) if role is kind]
            shares += (
                [f"/{kind[0]} {round(min(epochs), 1):g} to {round(max(epochs), 1):g}"]
                if epochs
                else []
            )
        return [*row, "; ".join(shares)]


async def stock_hour(server: Server, seconds: float) -> list[str]:
    async with AsyncExitStack() as room:
        visitors = [await room.enter_async_context(Visitor(server.url, "")) for _ in range(10)]
        await visitors[0].run_page()
        start = time.perf_counter()
        await asyncio.gather(*(visitor.slide_until(start + seconds) for visitor in visitors))
        return [
            *figures(visitors, time.perf_counter() - start),
            "",
            f"{megabytes(server):.0f} MB",
            "",
        ]


async def come_and_go(server: Server, minutes: int) -> list[list[str]]:
    """Twenty seats. Whoever sits down opens a lesson, uses it for five seconds and leaves."""
    end = time.perf_counter() + 60 * minutes
    roles = [DRAGGING, DRAWING, PLAYING, TRAINING]
    for lesson in COURSE:
        link = f"scene={load_lesson(lesson).scenes[0].id}&lang=zh"
        roles.append((lesson, link, lambda _visitor, _end: asyncio.sleep(5)))
    visits = 0

    async def seat() -> None:
        nonlocal visits
        while time.perf_counter() < end:
            lesson, link, doing = roles[visits % len(roles)]
            visits += 1
            async with Visitor(server.url, lesson, link) as visitor:
                await visitor.open()
                await doing(visitor, time.perf_counter() + 5)

    seats, rows = asyncio.gather(*(seat() for _ in range(20))), []
    for minute in range(1, minutes + 1):
        await asyncio.sleep(60)
        rows.append([str(minute), str(visits), f"{megabytes(server):.0f} MB"])
    await seats
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=12, help="for each row")
    parser.add_argument(
        "--soak", type=int, metavar="MINUTES", help="instead, watch memory as learners come and go"
    )
    options = parser.parse_args()
    if options.soak:
        with Server() as server:
            print_table(
                ["Minute", "Visits", "Memory"], asyncio.run(come_and_go(server, options.soak))
            )
        return
    mixed = [DRAGGING, DRAWING] * 30
    rude: list[Role] = [(*DRAGGING[:2], doing) for doing in (flood, stall, rubbish)]
    classes = {
        "60 dragging": [DRAGGING] * 60,
        "60 drawing": [DRAWING] * 60,
        "30 dragging, 30 drawing": mixed,
        "The same, and 3 who flood, stall or send rubbish": mixed + rude,
        "47 of those, 10 in the playground, 3 training": mixed[:47]
        + [PLAYING] * 10
        + [TRAINING] * 3,
    }
    with stock_server() as stock:
        rows = [["Stock page, 10 sliding", *asyncio.run(stock_hour(stock, options.seconds))]]
    with Server() as server:
        rows += [
            [name, *asyncio.run(lesson_hour(server, roles, options.seconds))]
            for name, roles in classes.items()
        ]
    header = [
        "Learners",
        "Fewest updates a second",
        "95th percentile",
        "All pictures open in",
        "Memory",
        "Epochs each",
    ]
    print_table(header, rows)


if __name__ == "__main__":
    main()
