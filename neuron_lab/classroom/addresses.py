"""The addresses at which phones on the same network reach this computer."""

import os
from urllib.parse import urlsplit

ADDRESS_VARIABLE = "NEURON_LAB_CLASSROOM_ADDRESS"
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def classroom_addresses() -> list[str]:
    """Each as host:port, likeliest first. Empty unless the server was started for a classroom."""
    return os.environ.get(ADDRESS_VARIABLE, "").split()


def classroom_address() -> str:
    return next(iter(classroom_addresses()), "")


def reachable(page: str, address: str = "") -> str:
    """The page's URL as others must type it: `localhost` means something else to a phone.

    `address` chooses one of `classroom_addresses()`. Anything else is ignored.
    """
    parts = urlsplit(page)
    if address not in classroom_addresses():
        address = classroom_address() if parts.hostname in LOOPBACK_NAMES else ""
    return parts._replace(netloc=address).geturl() if address else page
