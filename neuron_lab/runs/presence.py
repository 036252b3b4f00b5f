"""Which tabs are still open, so that work nobody waits for can stop."""

import asyncio
import time

from neuron_lab.runs.store import Store, forget_everywhere

# An open tab reports every 20 s, but a browser may hold a hidden one to once a minute.
SILENCE_SECONDS = 90
RELOAD_SECONDS = 10
REOPEN_SECONDS = 120  # time enough to bring back a tab that was closed by mistake

_deadlines: Store[float] = Store(10_000, SILENCE_SECONDS)
_closed: dict[str, object] = {}


def expect(token: str, seconds: float = SILENCE_SECONDS) -> None:
    """Count the tab as present for this much longer."""
    _deadlines.put(token, time.monotonic() + seconds)
    _closed.pop(token, None)


def tab_closed(token: str) -> None:
    """Drop all that the server holds for the tab, unless it is soon heard from again."""
    closing = _closed[token] = object()

    def forget() -> None:
        if _closed.get(token) is closing:
            _closed.pop(token, None)
            forget_everywhere(token)

    asyncio.get_running_loop().call_later(REOPEN_SECONDS, forget)


def is_present(token: str) -> bool:
    return (_deadlines.get(token) or 0) > time.monotonic()
