"""Other people's handwriting, through the page itself: pen digits on the pad, pictures by upload."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Page

from benchmarks.baseline import print_table
from scripts.harness import LAPTOP, Server, chromium, settle, visit
from scripts.pendigits import load_pendigits, place_on_pad


class Answer(NamedTuple):
    name: str
    label: int
    digit: str  # empty where the page gives none
    doubted: bool

    @property
    def right(self) -> bool:
        return self.digit == str(self.label)


def shown(page: Page, name: str, label: int) -> Answer:
    settle(page)
    digit, words = page.get_by_test_id("prediction").evaluate(
        "answer => [answer.dataset.digit, answer.textContent]"
    )
    return Answer(name, label, digit, "?" in words)


def clear(page: Page) -> None:
    page.get_by_test_id("digit-clear").click()
    settle(page)


def replay_pen(page: Page, folder: Path, sample: int) -> Iterator[Answer]:
    """Each recorded point is one move of the mouse."""
    digits, rng = load_pendigits(folder, "test"), np.random.default_rng(0)
    box = page.get_by_test_id("digit-pad").bounding_box()
    assert box
    # A press on the pad's very edge may land on its neighbour.
    corner, side = np.array([box["x"], box["y"]]) + 1, box["width"] - 2
    for index in rng.permutation(len(digits))[: sample or None]:
        clear(page)
        for stroke in place_on_pad(digits[index].strokes, rng):
            first, *others = (corner + side * stroke).tolist()
            page.mouse.move(*first)
            page.mouse.down()
            for point in others:
                page.mouse.move(*point)
            page.mouse.up()
        yield shown(page, str(index), digits[index].label)


def upload_pictures(page: Page, folder: Path) -> Iterator[Answer]:
    outcome = page.get_by_test_id("picture-stages").or_(page.get_by_test_id("notice"))
    for file in sorted(path for path in folder.rglob("[0-9]*") if path.is_file()):
        clear(page)
        page.get_by_test_id("digit-upload").set_input_files(file)
        outcome.first.wait_for()
        yield shown(page, file.relative_to(folder).as_posix(), int(file.name[0]))


def table_row(title: str, answers: list[Answer]) -> list[object]:
    right = sum(answer.right for answer in answers)
    wrong = [answer for answer in answers if answer.digit and not answer.right]
    return [
        title,
        f"{right:,} of {len(answers):,} ({right / len(answers):.1%})",
        sum(not answer.digit for answer in answers),
        sum(answer.doubted for answer in wrong),
        sum(not answer.doubted for answer in wrong),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of pendigits/ and digit-images/")
    parser.add_argument(
        "--sample", type=int, default=300, help="how many pen digits; 0 for all 3,498"
    )
    options = parser.parse_args()
    if options.sample < 0:
        parser.error("--sample cannot be negative")
    for name in ("pendigits", "digit-images"):
        if not (options.data / name).is_dir():
            parser.error(f"{options.data} has no folder {name}")
    with Server() as server, chromium() as browser:
        page = browser.new_page(**LAPTOP)
        visit(page, f"{server.url}/digits")
        pen = list(replay_pen(page, options.data / "pendigits", options.sample))
        pictures = list(upload_pictures(page, options.data / "digit-images"))
    print_table(
        ["Through the page", "Right", "No answer", "Wrong, and doubted", "Wrong, with no doubt"],
        [
            table_row("Pen digits, at 30 to 90% of the pad", pen),
            table_row("Uploaded pictures", pictures),
        ],
    )
    for answer in pictures:
        if not answer.right:
            print(f"\n{answer.name} was read as {answer.digit or 'no digit'}.")


if __name__ == "__main__":
    main()
