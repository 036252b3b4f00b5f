"""The array type that every other module works on."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_floats(values: ArrayLike) -> Array:
    """A scalar, list or array as floats. float32 stays float32, which is twice as fast."""
    array = np.asarray(values)
    return array if array.dtype.kind == "f" else array.astype(np.float64)
