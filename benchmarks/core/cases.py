"""What a case is, and the register of them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from numpy.random import Generator

Call = Callable[[], Any]
# Our function with its arguments, what the baseline is, and the baseline.
Cases = Iterator[tuple[partial[Any], str, Call]]
Maker = Callable[[int, Generator], Cases]
STEPS = 20  # how far a generator is run


class Group(NamedTuple):
    make: Maker
    size: int  # as in the lessons; 1 for what cannot grow
    unit: str


GROUPS: list[Group] = []


def sized(size: int, unit: str) -> Callable[[Maker], None]:
    return lambda make: GROUPS.append(Group(make, size, unit))
