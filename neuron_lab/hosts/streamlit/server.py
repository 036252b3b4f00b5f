"""Process-wide choices: nothing leaves the machine, nothing reaches the disk, drags come first."""

import gc
import sys

import numpy  # noqa: F401  (loaded first, so that its thread pool is there to be limited)
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from threadpoolctl import threadpool_limits


def prepare_process() -> None:
    # Streamlit would ask an outside service for our address when it meets an unknown Origin.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Starlette would pass any upload over 1 MB through a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    # Views multiply small matrices, where extra threads only spin and take time from others.
    threadpool_limits(1)
    # What has been imported so far lives for ever, so collections need not walk through it.
    gc.freeze()
