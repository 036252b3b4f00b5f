"""Which tabs are open. The server keeps their things, and works only for them."""

import time
from contextvars import ContextVar
from typing import NamedTuple

# An open tab reports every 20 s, but a browser may hold a hidden one to once a minute.
SILENCE_SECONDS = 90
RELOAD_SECONDS = 10
REOPEN_SECONDS = 120  # time enough to bring back a tab that was closed by mistake
SLEEP_SECONDS = 3600  # a phone that sleeps says no goodbye


class Deadlines(NamedTuple):
    present: float = 0
    remembered: float = 0


current_tab = ContextVar("current_tab", default="")  # the token of the request in hand
_tabs: dict[str, Deadlines] = {}


def expect(token: str, seconds: float = SILENCE_SECONDS) -> None:
    """The tab has been heard from. Count it as present for this much longer."""
    current_tab.set(token)
    _tabs[token] = Deadlines(time.monotonic() + seconds, time.monotonic() + SLEEP_SECONDS)


def tab_closed(token: str) -> None:
    """Forget the tab, unless it is soon heard from again."""
    _tabs[token] = Deadlines(time.monotonic() + RELOAD_SECONDS, time.monotonic() + REOPEN_SECONDS)


def present_tabs() -> set[str]:
    now = time.monotonic()
    return {token for token, tab in _tabs.items() if tab.present > now}


def forget_old_tabs() -> set[str]:
    """Returns their tokens."""
    old = {token for token, tab in _tabs.items() if tab.remembered <= time.monotonic()}
    for token in old:
        del _tabs[token]
    return old
