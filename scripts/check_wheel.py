"""Check a built wheel's contents, and that its installed command serves every page."""

import argparse
import tempfile
import zipfile
from pathlib import Path

from neuron_lab.lesson.course import COURSE
from scripts.harness import Server, chromium, visit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("command", help="the neuron-lab command installed from it")
    options = parser.parse_args()
    with zipfile.ZipFile(options.wheel) as wheel:
        top = {name.split("/")[0] for name in wheel.namelist() if ".dist-info/" not in name}
    assert top == {"nncore", "neuron_lab"}, top
    with (
        tempfile.TemporaryDirectory() as elsewhere,
        Server(command=[options.command], folder=Path(elsewhere)) as server,
        chromium() as browser,
    ):
        addresses = {c.laddr.ip for c in server.process.net_connections() if c.status == "LISTEN"}
        assert addresses == {"127.0.0.1"}, addresses
        page = browser.new_page()
        for lesson in ["", *COURSE]:
            visit(page, f"{server.url}/{lesson}?lang=zh")
        visit(page, f"{server.url}/playground")  # its training runs in worker processes
        page.get_by_test_id("play").click()
        page.wait_for_function("() => document.querySelector('[data-epoch]').dataset.epoch > 2")
        assert "Traceback" not in server.log(), server.log()
    print("The wheel serves every page.")


if __name__ == "__main__":
    main()
