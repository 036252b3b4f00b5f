"""Large things that wait on the server. What an open tab is using is never dropped."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.runs.presence import current_tab, forget_old_tabs, present_tabs

FULL = N_(
    "The server is full, because its memory is taken up by the tabs that are open. Try again when some have been closed."
)


@dataclass
class Item[T]:
    value: T
    last_used: float = field(default_factory=time.monotonic)
    tabs: set[str] = field(default_factory=set)  # all that have used it


class Store[T]:
    """A tab is using the key that it last gave to `get` or `put`, or one key for each `role`.

    Only an open tab's keys are safe when room is needed. What no tab is using goes after
    `seconds`, or sooner if its tabs have been closed.
    """

    def __init__(
        self, capacity: int, seconds: float, size: Callable[[T], int] = lambda value: 1
    ) -> None:
        self.capacity, self._seconds, self._size = capacity, seconds, size
        self._items: dict[Hashable, Item[T]] = {}
        self._holds: dict[tuple[str, str], Hashable] = {}  # by tab and role
        _stores.add(self)

    def get(self, key: Hashable, role: str = "") -> T | None:
        self._holds[current_tab.get(), role] = key
        if item := self._items.get(key):
            item.last_used = time.monotonic()
            item.tabs |= {current_tab.get()} - {""}
        return item.value if item else None

    def put(self, key: Hashable, value: T, role: str = "") -> None:
        """Raises UserError, and changes nothing, if the open tabs leave no room."""
        used = self._keys_in_use(apart_from=(current_tab.get(), role))
        others = (self._items[other] for other in (used - {key}) & self._items.keys())
        if self._size(value) + sum(self._size(item.value) for item in others) > self.capacity:
            raise UserError(FULL)
        self._items.setdefault(key, Item(value)).value = value
        self.get(key, role)
        self.make_room()

    def make_room(self) -> None:
        """Call it after a value has grown in place."""
        excess = sum(map(self._size, self.values())) - self.capacity
        spare = self._items.keys() - self._keys_in_use() if excess > 0 else ()
        for key in sorted(spare, key=lambda key: self._items[key].last_used):
            if excess > 0:
                excess -= self._size(self._items.pop(key).value)

    def pop(self, key: Hashable) -> T | None:
        item = self._items.pop(key, None)
        return item.value if item else None

    def peek(self, key: Hashable) -> T | None:
        """The value, without counting as a use of it."""
        item = self._items.get(key)
        return item.value if item else None

    def held(self, token: str, role: str) -> T | None:
        """What that tab is using in that role."""
        return self.peek(self._holds.get((token, role)))

    def values(self) -> list[T]:
        return [item.value for item in self._items.values()]

    def in_use(self) -> list[T]:
        return [self._items[key].value for key in self._keys_in_use() if key in self._items]

    def _keys_in_use(self, apart_from: tuple[str, str] | None = None) -> set[Hashable]:
        holds, present = self._holds.items(), present_tabs()
        return {key for hold, key in holds if hold[0] in present and hold != apart_from}

    def _sweep(self, gone: set[str]) -> None:
        self._holds = {hold: key for hold, key in self._holds.items() if hold[0] not in gone}
        used, now = set(self._holds.values()), time.monotonic()
        for key, item in list(self._items.items()):
            if key in used:
                item.last_used = now
            elif now - item.last_used > self._seconds or (item.tabs and item.tabs <= gone):
                del self._items[key]
            item.tabs -= gone


_stores: WeakSet[Store[Any]] = WeakSet()


def sweep_stores() -> None:
    """Drop what has expired. The host calls this every few seconds."""
    gone = forget_old_tabs()
    for store in _stores:
        store._sweep(gone)
