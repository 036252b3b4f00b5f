"""Training in a full room and on a busy laptop. Each measure has a new server, on loopback."""

import argparse
import asyncio
import re
import signal
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
import psutil

from benchmarks.baseline import megabytes, print_table
from benchmarks.classroom import DRAGGING
from benchmarks.crowd import Visitor, room_of
from neuron_lab.runs.presence import REOPEN_SECONDS
from scripts.harness import Server

Rows = list[tuple[str, str, str]]  # what is measured, the result, and the target

LEARNERS, DRAGGERS, TABLES = 60, 5, 30
PATIENCE_SECONDS = 60
SEEDS_SECONDS, LARGE_SECONDS = 10, 20
GIVING_BACK_SECONDS = (
    REOPEN_SECONDS + 30
)  # training goes on for a while, and tidying is not at once


def training(link: str = "") -> tuple[str, str]:
    return "training", f"scene=train&{link}"


async def read_the_page(visitors: Sequence[Visitor]) -> None:
    """Until the worked example is on show. A learner takes longer than that to find Play."""

    async def look(visitor: Visitor) -> None:
        while visitor.reply["repeat"]:
            await visitor.tick()

    await asyncio.gather(*map(look, visitors))


async def start_training(visitor: Visitor) -> None:
    await visitor.press("play")
    while not visitor.epoch:
        await visitor.tick()


async def seconds_to_97(visitor: Visitor) -> float:
    start = time.perf_counter()
    await visitor.press("play")
    while (seconds := time.perf_counter() - start) < PATIENCE_SECONDS:
        share = re.search(r"([\d.]+)% of the test", visitor.parts["summary"][0])
        if share and float(share[1]) >= 97:
            return seconds
        await visitor.tick()
    return np.inf


async def watch(visitor: Visitor, seconds: float) -> tuple[list[float], bool]:
    """Press Play. Gives the times at which the run moved on, and whether it was ever lost."""
    start, epoch, lost = time.perf_counter(), 0.0, False
    moves: list[float] = []
    await visitor.press("play")
    while time.perf_counter() < start + (seconds if moves else PATIENCE_SECONDS):
        await visitor.tick()
        lost |= visitor.epoch < epoch or "server is full" in visitor.page
        if visitor.epoch > epoch:
            moves.append(visitor.answered - start)
        epoch = visitor.epoch
    return moves, lost


async def with_peak(server: Server, work: Awaitable[object]) -> str:
    """The most memory that the server and its workers held during the work."""
    task, peak = asyncio.ensure_future(work), 0.0
    while not task.done():
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, megabytes(server))
        await asyncio.sleep(0.1)
    await task
    return f"{peak:.0f} MB"


async def equal(server: Server) -> Rows:
    async with room_of(server.url, [training()] * LEARNERS) as visitors:
        await read_the_page(visitors)
        times = await asyncio.gather(*map(seconds_to_97, visitors))
    return [("60 equal runs: the last sees 97% after", f"{max(times):.1f} s", "5 s")]


async def seeds(server: Server) -> Rows:
    pages = [training(f"seed={seed}") for seed in range(LEARNERS)] + [DRAGGING[:2]] * DRAGGERS
    async with room_of(server.url, pages) as visitors:
        await read_the_page(visitors)
        learners, draggers = visitors[:LEARNERS], visitors[LEARNERS:]
        end = time.perf_counter() + SEEDS_SECONDS
        watched, _dragged = await asyncio.gather(
            asyncio.gather(*(watch(learner, SEEDS_SECONDS) for learner in learners)),
            asyncio.gather(*(dragger.drag_until(end) for dragger in draggers)),
        )
    waits = [np.diff([0, *moves, SEEDS_SECONDS if moves else np.inf]) for moves, _lost in watched]
    first, longest = max(wait[0] for wait in waits), max(map(max, waits))
    slow = np.percentile([trip for dragger in draggers for trip in dragger.round_trips[1:]], 95)
    return [
        ("60 seeds: the last curve first moves after", f"{first:.1f} s", "3 s"),
        ("60 seeds: the longest that a curve stands still", f"{longest:.1f} s", ""),
        (f"60 seeds: 95th percentile of {DRAGGERS} others' drags", f"{slow:.3f} s", "0.1 s"),
    ]


async def large(server: Server) -> Rows:
    pages = [training(f"hidden=512,512,512&rate=0.05&seed={seed}") for seed in range(LEARNERS)]
    async with room_of(server.url, pages) as visitors:
        await read_the_page(visitors)
        watching = asyncio.gather(*(watch(visitor, LARGE_SECONDS) for visitor in visitors))
        peak = await with_peak(server, watching)
    kept = sum(bool(moves) and not lost for moves, lost in watching.result())
    return [
        ("60 large runs: moving, and never lost or refused", str(kept), "60"),
        ("60 large runs: most memory", peak, "1000 MB"),
    ]


def large_table() -> bytes:
    """19.6 MB of random numbers, which compress badly."""
    numbers = np.random.default_rng(0).normal(size=(190_000, 14))
    row = ",".join(["%.4f"] * 14) + ",%s\n"
    rows = "".join(row % (*x, "oak" if x[0] > x[1] else "ash") for x in numbers.tolist())
    table = ",".join("abcdefghijklmn") + ",label\n" + rows
    return table[: table.rindex("\n", 0, 19_600_000) + 1].encode()


async def tables(server: Server) -> Rows:
    content = large_table()
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(TABLES))  # all at once
    async with room_of(server.url, [("playground", "scene=data")] * TABLES) as visitors:
        everyone = asyncio.Barrier(TABLES)

        async def upload(visitor: Visitor) -> None:
            await visitor.upload("table_upload", "trees.csv", content)
            await visitor.stay_for(asyncio.ensure_future(everyone.wait()))

        peak = await with_peak(server, asyncio.gather(*map(upload, visitors)))
        await asyncio.gather(*(visitor.ask() for visitor in visitors))
    kept = sum('data-columns="15"' in visitor.page for visitor in visitors)
    return [
        ("30 large tables: with all their columns at the end", str(kept), "30"),
        ("30 large tables: most memory", peak, "1000 MB"),
    ]


@contextmanager
def busy_program() -> Iterator[None]:
    """A child of this process, as the server is, so the two share a scheduling group."""
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as program:
        try:
            yield
        finally:
            program.kill()


async def busy(server: Server) -> Rows:
    async def epochs_a_second(seed: int) -> float:
        async with room_of(server.url, [training(f"seed={seed}")]) as (visitor,):
            await read_the_page([visitor])
            start = time.perf_counter()
            await visitor.press("play")
            while visitor.reply["repeat"] and time.perf_counter() < start + PATIENCE_SECONDS:
                await visitor.tick()
            return visitor.epoch / (visitor.answered - start)

    idle = await epochs_a_second(1)
    with busy_program(), busy_program():
        slowed = await epochs_a_second(2)
    return [("Beside two busy programs, training is slower by", f"{idle / slowed:.1f}×", "4×")]


async def ending(server: Server, number: signal.Signals) -> Rows:
    """The signal comes in mid-training. Ctrl-C reaches the workers too, as it does in a terminal."""
    pages = [training(f"epochs=1000&seed={seed}") for seed in range(2)]
    async with room_of(server.url, pages) as visitors:
        await asyncio.gather(*map(start_training, visitors))
        family, printed, start = server.family(), len(server.log()), time.perf_counter()
        for process in family if number == signal.SIGINT else family[:1]:
            process.send_signal(number)
        while (left := list(filter(is_alive, family))) and time.perf_counter() < start + 15:
            await asyncio.sleep(0.02)
        result = f"{len(left)} left" if left else f"{time.perf_counter() - start:.1f} s"
        for process in left:
            process.kill()
    name, faults = (
        number.name.replace("SIGINT", "Ctrl-C"),
        server.log()[printed:].count("Traceback"),
    )
    return [
        (f"{name}: the server and its {len(family) - 1} workers are gone after", result, "5 s"),
        (f"{name}: tracebacks", str(faults), "0"),
    ]


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


MEASURES: dict[str, Callable[[Server], Awaitable[Rows]]] = {
    "large": large,
    "tables": tables,
    "equal": equal,
    "seeds": seeds,
    "busy": busy,
    "sigterm": lambda server: ending(server, signal.SIGTERM),
    "sigkill": lambda server: ending(server, signal.SIGKILL),
    "ctrl-c": lambda server: ending(server, signal.SIGINT),
}


def measured(names: Sequence[str], wait: bool) -> Iterator[tuple[str, str, str]]:
    """The servers of the first two measures stand idle during the others, to give memory back."""
    with ExitStack() as servers, asyncio.Runner() as runner:
        resting = []
        for name in names:
            server = servers.enter_context(Server())
            empty = megabytes(server)
            yield from runner.run(MEASURES[name](server))
            if wait and name in ("large", "tables"):
                resting.append((name, server, empty, time.perf_counter() + GIVING_BACK_SECONDS))
            else:
                server.stop()
        for name, server, empty, due in resting:
            time.sleep(max(due - time.perf_counter(), 0))
            words = f"{GIVING_BACK_SECONDS} s after the tabs of “{name}” closed: memory"
            yield words, f"{megabytes(server):.0f} MB", f"given back; {empty:.0f} MB at the start"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(MEASURES)}; by default all")
    parser.add_argument(
        "--no-wait", action="store_true", help="skip the wait for memory to be given back"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - MEASURES.keys():
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    rows = measured(options.names or list(MEASURES), not options.no_wait)
    print_table(["Measure", "Result", "Target"], rows)


if __name__ == "__main__":
    main()
