"""A room of 200 on one server, on loopback, and 1,000 homework files marked."""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Iterable
from pathlib import Path

from benchmarks.baseline import megabytes, print_table
from benchmarks.classroom import DRAGGING, figures, lesson_hour
from benchmarks.crowd import Visitor, room_of
from neuron_lab.guide.handouts import read_handout, shipped_handouts
from pages import load_lesson
from scripts.harness import Server


async def until(visitor: Visitor, words: str) -> None:
    while words not in visitor.page:
        await visitor.hear_news()


async def timed(name: str, work: Iterable[Awaitable[None]]) -> list[str]:
    start = time.perf_counter()
    await asyncio.gather(*work)
    return [name, f"{time.perf_counter() - start:.2f} s"]


async def class_hour(server: Server, size: int, seconds: float) -> list[list[str]]:
    async with room_of(server.url, [("perceptron", "guide=3")]) as (teacher,):
        await teacher.do("open_room", {})
        code, start = teacher.reply["room"][0], time.perf_counter()
        async with room_of(server.url, [("classroom", f"room={code}")] * size) as learners:
            await until(teacher, f'data-learners="{size}"')
            rows = [["All join", f"{time.perf_counter() - start:.2f} s"]]

            async def lead(name: str, move: Awaitable[None], step: int) -> None:
                arrivals = (until(learner, f'data-step="{step}"') for learner in learners)
                rows.append(await timed(name, [move, *arrivals]))

            await lead("A step reaches all", teacher.do("go_to_step", {"step": 4}), 4)
            votes = (each.do("predict", {"choice": n % 4}) for n, each in enumerate(learners))
            counted = until(teacher, f'data-answers="{size}"')
            rows.append(await timed("All votes reach the teacher", [*votes, counted]))
            await lead("Another lesson reaches all", teacher.go("xor", f"guide=2&room={code}"), 2)
            await lead("And back", teacher.go("perceptron", f"guide=9&room={code}"), 9)

            for learner in learners:
                learner.round_trips.clear()
            start = time.perf_counter()
            await asyncio.gather(*(learner.drag_until(start + seconds) for learner in learners))
            fewest, slow = figures(learners, time.perf_counter() - start)
            rows.append(["All drag: fewest updates a second, 95th percentile", f"{fewest}, {slow}"])
            return [*rows, ["Memory", f"{megabytes(server):.0f} MB"]]


def marking(count: int) -> list[list[str]]:
    """The whole command, beside a Python that only reads the same files."""
    sheet = read_handout(shipped_handouts("en")["homework-3"], "en", load_lesson)
    kinds = [step.question.kind if step.question else "" for step in sheet.steps]
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "files")
        files.mkdir()
        for student in range(count):
            given = {"predict": "1", "calculate": f"{student / 7:.3f}", "code": "0,1,0,1"}
            answers = {
                number: given.get(kind, step.keys["link"])
                for number, (kind, step) in enumerate(zip(kinds, sheet.steps, strict=True), 1)
                if kind
            }
            file = {"format": 1, "handout": sheet.fingerprint, "id": str(student)}
            text = json.dumps(file | {"answers": answers})
            (files / f"{student}.json").write_text(text, encoding="utf-8")
        read = f"import json, pathlib\nfor p in pathlib.Path({str(files)!r}).iterdir(): json.loads(p.read_bytes())"
        commands = {
            f"{count} files marked": [
                "-m",
                "neuron_lab",
                "grade",
                str(files),
                "--out",
                f"{folder}/out",
            ],
            "The same files only read": ["-c", read],
        }
        rows = []
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run([sys.executable, *command], check=True, capture_output=True)
            rows.append([name, f"{time.perf_counter() - start:.2f} s"])
        return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=12, help="of dragging")
    options = parser.parse_args()
    with Server() as server:
        rows = asyncio.run(class_hour(server, options.learners, options.seconds))
        alone = asyncio.run(lesson_hour(server, [DRAGGING] * options.learners, options.seconds))
    rows.append(["As many drag in Explore, with no room", ", ".join(alone[:2])])
    print_table(["Measure", "Result"], rows)
    print_table(["Homework", "Time"], marking(1000))


if __name__ == "__main__":
    main()
