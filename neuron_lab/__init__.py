"""What the lessons share. `check` and `load_mnist` need only NumPy, and load on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neuron_lab.exercises.checking import check
    from neuron_lab.mnist import both_halves as load_mnist

__all__ = ["check", "load_mnist"]
_HOMES = {"check": ("exercises.checking", "check"), "load_mnist": ("mnist", "both_halves")}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'neuron_lab' has no attribute {name!r}")
    module, attribute = _HOMES[name]
    return getattr(import_module(f"neuron_lab.{module}"), attribute)
