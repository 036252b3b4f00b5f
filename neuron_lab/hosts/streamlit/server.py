"""Process-wide choices: nothing leaves the machine, nothing reaches the disk, drags come first."""

import asyncio.base_events
import gc
import socket

import numpy  # noqa: F401  (loaded first, so that its thread pool is there to be limited)
from streamlit import config, net_util
from threadpoolctl import threadpool_limits

from neuron_lab.classroom import rooms
from neuron_lab.hosts.streamlit.runtime import has_runtime
from neuron_lab.live import writing


def prepare_process() -> None:
    # Streamlit would ask an outside service for our address when it meets an unknown Origin.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Started with `--server.headless false`, Streamlit would lay an advert over our buttons.
    config.set_option("server.headless", True)
    asyncio.base_events._set_nodelay = _set_nodelay  # type: ignore[attr-defined]
    writing.has_runtime, rooms.available = has_runtime, True
    # Views multiply small matrices, where extra threads only spin and take time from others.
    threadpool_limits(1)
    # What has been imported so far lives for ever, so collections need not walk through it.
    gc.freeze()


def _set_nodelay(connection: socket.socket) -> None:
    """Turn off Nagle's algorithm, which holds a small reply back until the last is acknowledged.

    uvloop does so always, but Windows has none. asyncio skips a socket that was made without
    naming its protocol, as Streamlit's is, and that socket exists before the app is imported.
    """
    if connection.family in (socket.AF_INET, socket.AF_INET6):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
