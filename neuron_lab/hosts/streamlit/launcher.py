"""The `neuron-lab` command. It only starts Streamlit on the app."""

import argparse
import os
from collections.abc import Sequence

from neuron_lab.classroom.addresses import ADDRESS_VARIABLE, local_addresses
from neuron_lab.paths import APP_FOLDER

DEFAULT_PORT = 8501


def streamlit_arguments(argv: Sequence[str] | None = None) -> list[str]:
    parser = argparse.ArgumentParser(
        prog="neuron-lab",
        description="An interactive course on neural networks.",
        epilog="Any other option goes to Streamlit, such as --server.baseUrlPath lab.",
        allow_abbrev=False,
    )
    parser.add_argument("--classroom", action="store_true", help="serve the local network")
    parser.add_argument("--address", help="with --classroom: the address that phones should use")
    parser.add_argument("--port", "--server.port", type=int, help=f"default {DEFAULT_PORT}")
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
    return ["run", str(APP_FOLDER / "app.py"), *flags, *others]


def main() -> None:
    arguments = streamlit_arguments()
    from streamlit.web import cli

    cli.main(arguments, prog_name="streamlit")
