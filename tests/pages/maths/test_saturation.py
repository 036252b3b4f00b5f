from math import inf

import pytest

from nncore import ACTIVATIONS
from pages.activations.maths import flat_stretches


@pytest.mark.parametrize(
    ("name", "stretches"),
    [
        ("step", [(-inf, inf)]),
        ("sigmoid", [(-inf, -2.89), (2.89, inf)]),  # 2 artanh √0.8 = 2.887
        ("tanh", [(-inf, -2.18), (2.18, inf)]),  # artanh √0.95 = 2.178
        ("relu", [(-inf, 0)]),
        ("leaky_relu", []),
        ("identity", []),
    ],
)
def test_where_each_activation_is_flat(name: str, stretches: list[tuple[float, float]]) -> None:
    assert flat_stretches(ACTIVATIONS[name]) == stretches
