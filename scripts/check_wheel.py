"""Check a built wheel's contents, its library, and that its command serves every page."""

import argparse
import subprocess
import tempfile
import zipfile
from pathlib import Path

from neuron_lab.lesson.course import COURSE
from scripts.harness import Server, chromium, visit

LIBRARY = r"""
import io, sys
from PIL import Image, ImageDraw
from neuron_lab import pictures, reader, tables

rows = "".join(f"{i},{i * 7 % 12},{'ab'[i % 2]}\n" for i in range(12))
table = tables.read_table(f"x,y,label\n{rows}".encode(), "points.csv")
assert len(tables.table_points(table, 0, 1, 2).inputs) == 12

seven = [(0.3, 0.2), (0.7, 0.2), (0.45, 0.8)]
assert reader.read_digit([seven], network=reader.shipped_network()).digit == 7

paper, file = Image.new("L", (200, 200), 255), io.BytesIO()
ImageDraw.Draw(paper).line([(200 * x, 200 * y) for x, y in seven], 0, 10)
paper.save(file, "PNG")
assert reader.read_digit(ink=pictures.read_picture(file.getvalue()).ink).digit == 7

assert tables.__file__.startswith(sys.prefix), tables.__file__
assert "streamlit" not in sys.modules
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("venv", type=Path, help="a virtual environment in which it is installed")
    options = parser.parse_args()
    with zipfile.ZipFile(options.wheel) as wheel:
        top = {name.split("/")[0] for name in wheel.namelist() if ".dist-info/" not in name}
    assert top == {"nncore", "neuron_lab"}, top
    # With -I, the checkout is not on Python's path.
    subprocess.run([options.venv / "bin" / "python", "-I", "-c", LIBRARY], check=True)
    with (
        tempfile.TemporaryDirectory() as elsewhere,
        Server(
            command=[str(options.venv / "bin" / "neuron-lab")], folder=Path(elsewhere)
        ) as server,
        chromium() as browser,
    ):
        addresses = {c.laddr.ip for c in server.process.net_connections() if c.status == "LISTEN"}
        assert addresses == {"127.0.0.1"}, addresses
        page = browser.new_page()
        for lesson in ["", *COURSE]:
            visit(page, f"{server.url}/{lesson}?lang=zh")
        visit(page, f"{server.url}/playground?scene=train")  # its training runs in worker processes
        page.get_by_test_id("play").click()
        page.wait_for_function("() => document.querySelector('[data-epoch]').dataset.epoch > 2")
        assert "Traceback" not in server.log(), server.log()
    print("The wheel serves every page.")


if __name__ == "__main__":
    main()
