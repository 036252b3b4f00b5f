"""Which tabs are still open, so that work nobody waits for can stop."""

import time

from ui.store import Store

# An open tab reports every 20 s, but a browser may hold a hidden one to once a minute.
SILENCE_SECONDS = 90
RELOAD_SECONDS = 10

_deadlines: Store[float] = Store(10_000, SILENCE_SECONDS)


def expect(token: str, seconds: float = SILENCE_SECONDS) -> None:
    """Count the tab as present for this much longer."""
    _deadlines.put(token, time.monotonic() + seconds)


def is_present(token: str) -> bool:
    return (_deadlines.get(token) or 0) > time.monotonic()
