"""What a lesson remembers between frames. A reconnection empties it, so nothing may live only here."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

from neuron_lab.lesson.language import current_language
from neuron_lab.lesson.state import State


class Slot[T]:
    """One value for each tab, such as what a drag has gripped. Declare it at module level."""

    def get(self, state: State[Any, Any]) -> T | None:
        return state.slots.get(self)

    def set(self, state: State[Any, Any], value: T | None) -> None:
        state.slots[self] = value

    def at_start(self, state: State[Any, Any], phase: str, value: T) -> T:
        """The value that was given when the present drag began."""
        if phase == "start" or self not in state.slots:
            state.slots[self] = value
        return state.slots[self]


class Cache[T]:
    """Each tab's latest result, made again when its key or the language changes."""

    def get(self, state: State[Any, Any], key: object, make: Callable[[], T]) -> T:
        known, wanted = state.slots.get(self), (state.settings.lang, key)
        if known is None or known[0] != wanted:
            known = state.slots[self] = wanted, make()
        return known[1]


def shared_cache[**P, T](size: int = 128) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for all learners, of a function whose result holds translated words."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(size, typed=True)
        def in_language(_language: str, /, *args: Any, **named: Any) -> T:
            return function(*args, **named)

        @wraps(function)
        def cached(*args: P.args, **named: P.kwargs) -> T:
            return in_language(current_language(), *args, **named)  # type: ignore[arg-type]

        return cached

    return decorate
