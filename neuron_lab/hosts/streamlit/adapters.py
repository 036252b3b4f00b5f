"""Which of this computer's network adapters phones are likeliest to reach."""

import socket
from ipaddress import IPv4Address, IPv4Network

# How the names of real adapters begin on Linux, macOS and Windows. Virtual ones have any name.
WIRELESS = ("wl", "wi-fi", "wifi", "wireless", "无线", "無線")
WIRED = ("en", "eth", "以太网", "乙太網路")
# Proxies such as Clash take their addresses from this range, which is reserved for benchmarks.
PROXY_RANGE = IPv4Network("198.18.0.0/15")


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first. Read from its adapters: nothing is sent."""
    import psutil

    status = psutil.net_if_stats()
    found = [
        (adapter.lower(), IPv4Address(entry.address))
        for adapter, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and adapter in status and status[adapter].isup
    ]
    found.sort(key=lambda pair: _doubts(*pair))
    return [str(address) for _adapter, address in found if not address.is_loopback]


def _doubts(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    """The signs that phones cannot reach this address, strongest first."""
    return (
        address.is_link_local or address in PROXY_RANGE,
        not adapter.startswith(WIRELESS),
        # On a real network x.x.x.1 is the router. A computer has it on one that it made itself.
        address.packed[-1] == 1,
        not adapter.startswith(WIRED),
        not address.is_private,
    )
