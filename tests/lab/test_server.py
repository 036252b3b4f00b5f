"""The socket's guards, and that nothing leaves the machine."""

import json
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from neuron_lab.paths import APP_FOLDER
from scripts.harness import Server

OPEN = json.dumps(
    {
        "id": 1,
        "open": {
            "lesson": "perceptron",
            "link": "guide=0",
            "token": "1" * 32,
            "page": "http://localhost/",
        },
    }
)


@pytest.fixture(scope="module")
def server():
    with Server(base="lab") as server:
        yield server
        assert "Traceback" not in server.log()


def live_socket(server, origin=None, base="/lab"):
    url = f"ws://127.0.0.1:{server.port}{base}/live/socket"
    return connect(url, origin=origin or f"http://127.0.0.1:{server.port}", proxy=None)


def test_by_default_it_listens_on_loopback_only(server):
    listening = {c.laddr.ip for c in server.process.net_connections() if c.status == "LISTEN"}
    assert listening == {"127.0.0.1"}


@pytest.mark.parametrize(
    "origin", ["http://elsewhere.invalid", "http://127.0.0.1:1", "null", "http://["]
)
def test_another_origin_cannot_connect(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        live_socket(server, origin).__enter__()


@pytest.mark.parametrize("rubbish", ["{", b"\x00", " " * 1_000_001], ids=["json", "binary", "size"])
def test_rubbish_closes_that_socket_and_no_other(server, rubbish):
    with live_socket(server) as other, live_socket(server) as rude:
        rude.send(rubbish)
        with pytest.raises(ConnectionClosed, match="1008"):
            rude.recv(timeout=20)
        other.send(OPEN)
        assert "this neuron is AND" in other.recv(timeout=20)


def test_streamlit_never_looks_up_an_address():
    """With stubs in place of the network, start-up on all interfaces and an unknown Origin."""
    program = """
import socket, sys
from streamlit import config, net_util
from streamlit.web import bootstrap
from streamlit.web.server.server_util import is_url_from_allowed_origins
net_util._make_blocking_http_get = socket.socket.connect = lambda *a, **k: sys.exit("looked up")
bootstrap.load_config_options({"server_address": "0.0.0.0", "server_headless": True})
bootstrap._print_url(False)
import app
print(is_url_from_allowed_origins("http://elsewhere.invalid"), config.get_option("browser.gatherUsageStats"))
"""
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=APP_FOLDER, capture_output=True, text=True
    )
    assert result.stdout.split()[-2:] == ["False", "False"], result.stderr
