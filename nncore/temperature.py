"""How sure softmax is."""

from numpy.typing import ArrayLike

from nncore.floats import Array, as_floats
from nncore.probabilities import softmax


def tempered_softmax(scores: ArrayLike, temperature: ArrayLike) -> Array:
    """softmax(a / T), for T > 0. Scores (K,) at temperatures (N, 1) give shape (N, K)."""
    return softmax(as_floats(scores) / as_floats(temperature))
