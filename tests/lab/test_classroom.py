"""The launcher, and the address that it gives to phones. Every adapter here is a mock."""

import os
import re
import socket
import sys
import time
from itertools import permutations
from types import SimpleNamespace

import psutil
import pytest

from neuron_lab.classroom.addresses import classroom_addresses, reachable
from neuron_lab.hosts.streamlit.adapters import local_addresses
from neuron_lab.hosts.streamlit.launcher import read_command
from neuron_lab.paths import APP_FOLDER
from scripts.harness import Server

# The first adapter of each computer is the one that phones can reach.
COMPUTERS = {
    "Windows": {
        "Wi-Fi": "10.20.3.7",
        "Ethernet 2": "192.168.56.1",
        "vEthernet (WSL)": "172.22.16.1",
        "Local Area Connection* 1": "169.254.3.9",
        "Ethernet 3": "10.8.0.6",
    },
    "Windows in Chinese": {
        "WLAN": "192.168.31.20",
        "Meta": "198.18.0.1",
        "以太网 2": "192.168.56.1",
        "蓝牙网络连接": "169.254.80.2",
        "本地连接": "10.8.0.6",
    },
    "Windows in Chinese, on a cable": {
        "以太网": "202.112.7.20",
        "以太网 2": "192.168.56.1",
        "WLAN": "169.254.1.2",
        "VMware Network Adapter VMnet8": "192.168.80.1",
        "以太网 3": "198.18.0.2",
    },
    "Windows with a Hyper-V switch": {
        "vEthernet (External)": "192.168.1.20",
        "vEthernet (Default Switch)": "172.17.80.1",
        "Ethernet 2": "192.168.56.1",
    },
    "macOS": {
        "en0": "172.20.10.2",
        "utun4": "198.18.0.1",
        "bridge100": "192.168.64.1",
        "vnic0": "10.211.55.2",
        "en5": "169.254.7.7",
    },
    "Linux": {
        "wlp3s0": "100.70.1.9",
        "docker0": "172.17.0.1",
        "vboxnet0": "192.168.56.1",
        "wg0": "10.0.0.2",
        "tailscale0": "100.101.1.2",
    },
    "Linux as a hotspot": {"wlan0": "10.42.0.1", "tun0": "10.8.0.6", "virbr0": "192.168.122.1"},
}


@pytest.fixture
def adapters(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def have(down=(), **addresses):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in addresses.items()
        }
        status = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: status)

    return have


@pytest.mark.parametrize("computer", COMPUTERS.values(), ids=COMPUTERS)
def test_the_real_network_comes_first_in_any_order(adapters, computer):
    for order in permutations(computer.items()):
        adapters(**dict(order))
        assert local_addresses()[0] == next(iter(computer.values()))


def test_loopback_and_adapters_that_are_down_are_left_out(adapters):
    adapters(lo="127.0.0.1", wlan0="192.168.1.20", eth0="10.0.0.7", down=["wlan0"])
    assert local_addresses() == ["10.0.0.7"]


def test_without_the_option_the_launcher_adds_nothing(adapters):
    assert read_command([])[0] == ["run", str(APP_FOLDER / "app.py")]
    assert classroom_addresses() == []
    assert reachable("http://localhost:8501/xor") == "http://localhost:8501/xor"


def test_classroom_mode_says_so_and_shares_the_address_that_phones_need(adapters, capsys):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    assert "--server.address=0.0.0.0" in read_command(["--classroom", "--port", "9000"])[0]
    assert "anyone on this network can open http://192.168.1.20:9000" in capsys.readouterr().out
    assert classroom_addresses() == ["192.168.1.20:9000", "172.17.0.1:9000"]


@pytest.mark.parametrize(
    ("opened", "chosen", "shared"),
    [
        ("localhost:8501", "", "192.168.1.20:8501"),
        ("localhost:8501", "10.0.0.7:8501", "10.0.0.7:8501"),
        ("localhost:8501", "elsewhere.invalid", "192.168.1.20:8501"),
        ("lab.invalid", "", "lab.invalid"),
        ("192.168.1.20:8501", "10.0.0.7:8501", "10.0.0.7:8501"),
    ],
)
def test_the_teacher_chooses_among_this_computers_addresses(adapters, opened, chosen, shared):
    adapters(wlan0="192.168.1.20", eth0="10.0.0.7")
    read_command(["--classroom"])
    assert reachable(f"http://{opened}/xor", chosen) == f"http://{shared}/xor"


def test_classroom_mode_without_a_network_says_why(adapters, capsys):
    adapters(lo="127.0.0.1")
    with pytest.raises(SystemExit):
        read_command(["--classroom"])
    assert "no network" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "environment", "opens"),
    [
        ([], {"DISPLAY": ":0"}, True),
        (["--server.headless", "false"], {"WAYLAND_DISPLAY": "wayland-0"}, True),
        (["--no-browser"], {"DISPLAY": ":0"}, False),
        (["--server.headless", "true"], {"DISPLAY": ":0"}, False),
        ([], {"DISPLAY": ":0", "STREAMLIT_SERVER_HEADLESS": "1"}, False),
        ([], {}, False),
    ],
)
def test_when_a_browser_is_opened_on_linux(monkeypatch, arguments, environment, opens):
    monkeypatch.setattr(os, "environ", environment)
    monkeypatch.setattr(sys, "platform", "linux")
    assert read_command(arguments)[1] is opens


def logged(server, pattern):
    deadline = time.monotonic() + 30
    while not (found := re.findall(pattern, server.log())) and time.monotonic() < deadline:
        time.sleep(0.05)
    return found


def test_a_checkout_starts_and_opens_its_own_address():
    program = """
import runpy, webbrowser
webbrowser.open = lambda url: print("opened", url, flush=True)
runpy.run_module("neuron_lab", run_name="__main__")
"""
    start = {"command": [sys.executable, "-c", program], "environment": {"BROWSER": "mock"}}
    with Server(**start, base="lab", headless=False) as server:
        assert logged(server, r"opened (\S+)") == [f"http://localhost:{server.port}/lab"]


def test_nagle_is_off_on_the_plain_asyncio_loop_that_windows_has():
    """The real server, with uvloop hidden. It reports on each connection that it closes."""
    program = """
import runpy, socket, sys
sys.modules["uvloop"] = None
close = socket.socket.close
def report(self):
    if self.family == socket.AF_INET and self.fileno() != -1:
        nodelay = self.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        print(self.getsockname()[1], "nodelay", bool(nodelay), flush=True)
    close(self)
socket.socket.close = report
runpy.run_module("neuron_lab", run_name="__main__")
"""
    with Server(command=[sys.executable, "-c", program]) as server:
        assert set(logged(server, rf"{server.port} nodelay (\w+)")) == {"True"}
