"""The address at which phones on the same network reach this computer."""

import ipaddress
import os
import socket
from urllib.parse import urlsplit

ADDRESS_VARIABLE = "NEURON_LAB_CLASSROOM_ADDRESS"
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "vethernet",
    "utun",
    "tun",
)


def classroom_address() -> str:
    """Empty unless the server was started for a classroom."""
    return os.environ.get(ADDRESS_VARIABLE, "")


def reachable(page: str) -> str:
    """The page's address as others must type it: `localhost` means something else to a phone."""
    parts, address = urlsplit(page), classroom_address()
    if not address or parts.hostname not in LOOPBACK_NAMES:
        return page
    return parts._replace(netloc=address).geturl()


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first. Read from its adapters: nothing is sent."""
    import psutil

    status = psutil.net_if_stats()
    found = [
        (adapter.lower().startswith(VIRTUAL_ADAPTERS), ipaddress.IPv4Address(entry.address))
        for adapter, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and adapter in status and status[adapter].isup
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _virtual, address in found if not address.is_loopback]
