"""The `neuron-lab` command. It starts Streamlit on the app, and opens a browser there."""

import argparse
import os
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence

from neuron_lab.classroom.addresses import ADDRESS_VARIABLE
from neuron_lab.hosts.streamlit.adapters import local_addresses
from neuron_lab.paths import APP_FOLDER

DEFAULT_PORT = 8501


def read_command(argv: Sequence[str] | None = None) -> tuple[list[str], bool]:
    """Streamlit's arguments, and whether to open a browser."""
    parser = argparse.ArgumentParser(
        prog="neuron-lab",
        description="An interactive course on neural networks.",
        epilog="Any other option goes to Streamlit, such as --server.baseUrlPath lab. "
        "`neuron-lab site FOLDER` builds the course as static files, "
        "and `neuron-lab grade FOLDER` marks homework.",
        allow_abbrev=False,
    )
    parser.add_argument("--classroom", action="store_true", help="serve the local network")
    parser.add_argument("--address", help="with --classroom: the address that phones should use")
    parser.add_argument("--port", "--server.port", type=int, help=f"default {DEFAULT_PORT}")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    headless = os.environ.get("STREAMLIT_SERVER_HEADLESS", "false")
    parser.add_argument(
        "--server.headless", dest="headless", default=headless, help=argparse.SUPPRESS
    )
    options, others = parser.parse_known_args(argv)
    if options.address and not options.classroom:
        parser.error("--address needs --classroom")
    port = options.port or (DEFAULT_PORT if options.classroom else None)
    flags = [f"--server.port={port}"] if port else []
    if options.classroom:
        addresses = [options.address] if options.address else local_addresses()
        if not addresses:
            parser.error("this computer is on no network. Join the classroom's, and try again")
        os.environ[ADDRESS_VARIABLE] = " ".join(f"{address}:{port}" for address in addresses)
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={addresses[0]}"]
        print(f"Classroom mode: anyone on this network can open http://{addresses[0]}:{port}")
        if addresses[1:]:
            print(
                f"If phones cannot reach it, choose another under Join: {', '.join(addresses[1:])}"
            )
        print("For a QR code, press Join at the top of any page.", flush=True)
    wanted = not options.no_browser and options.headless.lower() in ("false", "0", "no", "off")
    return ["run", str(APP_FOLDER / "app.py"), *flags, *others], wanted and _has_desktop()


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in the server's own terminal."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, names))


def _open_browser() -> None:
    from streamlit import get_option, runtime

    # Streamlit moves to the next port if one is taken, so the port is known only once it runs.
    while not runtime.exists():
        time.sleep(0.1)
    scheme = "https" if get_option("server.sslCertFile") else "http"
    host = get_option("server.address")
    # The browser keeps work for each address, and "localhost" stays the same on every network.
    host = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::") else host
    base = get_option("server.baseUrlPath").strip("/")
    webbrowser.open(f"{scheme}://{host}:{get_option('server.port')}/{base}")


def main() -> None:
    arguments, opens_browser = read_command()
    from streamlit.web import cli

    if opens_browser:
        threading.Thread(target=_open_browser, daemon=True).start()
    cli.main(arguments, prog_name="streamlit")
