"""From choosing a file in Chromium to the painted result, beside a library that only parses it."""

import io
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
import pandas as pd
from PIL import Image
from playwright.sync_api import Browser

from benchmarks.baseline import print_table
from scripts.harness import LAPTOP, Server, chromium, visit
from scripts.made_pictures import encode, glyph, photograph


class Kind(NamedTuple):
    lesson: str
    key: str
    result: str  # on the page only once the file has been read


PICTURE = Kind("digits", "digit_upload", '[data-testid=prediction][data-digit="1"]')
TABLE = Kind("playground", "table_upload", "[data-testid=table-summary][data-rows]")
Case = tuple[str, Kind, bytes, Callable[[io.BytesIO], object]]


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for width, height in (1280, 960), (4000, 3000):
        cover = Image.new("L", (width, height))
        one = glyph([np.array([[0.55, 0.1], [0.45, 0.9]])], height // 3, rng)
        cover.paste(one, (width // 3, height // 3))
        photo = encode(photograph(cover, {"shadow"}, rng), "JPEG", quality=90)
        name = f"{width * height / 1e6:.2g}-megapixel.jpg"
        yield name, PICTURE, photo, lambda file: Image.open(file).load()
    for rows in 500, 5_000, 200_000:
        table = pd.DataFrame(rng.normal(size=(rows, 4)).round(4), columns=list("abcd"))
        table["kind"] = np.where(table["a"] > table["b"], "oak", "ash")
        yield f"{rows}-rows.csv", TABLE, table.to_csv(index=False).encode(), pd.read_csv
        if rows <= 5_000:
            table.to_excel(book := io.BytesIO(), index=False)
            yield (
                f"{rows}-rows.xlsx",
                TABLE,
                book.getvalue(),
                partial(pd.read_excel, engine="calamine"),
            )


def upload_seconds(browser: Browser, server: Server, kind: Kind, file: Path) -> float:
    with browser.new_page(**LAPTOP) as page:
        visit(page, f"{server.url}/{kind.lesson}")
        field = page.locator(f"[data-file={kind.key}]")
        field.wait_for(state="attached")
        page.wait_for_timeout(500)
        assert not page.locator(kind.result).count()
        start = time.perf_counter()
        field.set_input_files(file)
        page.wait_for_function("result => document.querySelector(result)", arg=kind.result)
        return time.perf_counter() - start


def main() -> None:
    rows = []
    with Server() as server, chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for name, kind, content, parse in cases(np.random.default_rng(0)):
            (file := Path(folder) / name).write_bytes(content)
            ours, bare = [], []
            for _ in range(3):
                ours.append(1000 * upload_seconds(browser, server, kind, file))
                start = time.perf_counter()
                parse(io.BytesIO(content))
                bare.append(1000 * (time.perf_counter() - start))
            times = median(ours), median(bare)
            rows.append([name, *(f"{t:,.0f} ms" for t in times), f"{times[0] / times[1]:.1f}"])
    print_table(["File", "To the painted result", "Pillow or pandas alone", "Ratio"], rows)


if __name__ == "__main__":
    main()
