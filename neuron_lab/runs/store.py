"""Large things that wait on the server for one tab. Bounded in size, and they expire."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from cachetools import TTLCache

T = TypeVar("T")


class Store(Generic[T]):
    """When it is full, what was used longest ago goes first. `put` again after a value grows."""

    def __init__(self, capacity: int, seconds: float, size: Callable[[T], int] | None = None):
        self._items: TTLCache[str, T] = TTLCache(capacity, seconds, getsizeof=size)
        _stores.add(self)

    def put(self, key: str, value: T) -> None:
        self._items[key] = value

    def get(self, key: str) -> T | None:
        """The value, if it is still there. Asking for it restarts its clock."""
        self._items.expire()
        value = self._items.get(key)
        if value is not None:
            self._items[key] = value
        return value

    def pop(self, key: str) -> T | None:
        return self._items.pop(key, None)


_stores: WeakSet[Store[Any]] = WeakSet()


def forget_everywhere(key: str) -> None:
    for store in list(_stores):
        store.pop(key)
