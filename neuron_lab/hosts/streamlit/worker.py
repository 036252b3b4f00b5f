"""A worker process. It answers pickled calls from its standard input, and ends with the server."""

import os
import pickle
import sys
import threading
import time
from contextlib import suppress

from neuron_lab.hosts.calls import answer_call


def serve(server_id: int) -> None:
    threading.Thread(target=_end_with, args=[server_id], daemon=True).start()
    calls, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing printed is taken for an answer
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # the server has gone
        while True:
            pickle.dump(answer_call(pickle.load(calls)), answers)
            answers.flush()
    os._exit(0)


def _end_with(server_id: int) -> None:
    """A busy worker would not see its input close."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(server_id)
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(0)
