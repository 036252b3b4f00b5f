import hashlib

import numpy as np
import pytest

from neuron_lab.mnist import load_mnist

# The SHA-256 sums of the canonical set's raw bytes: (images, labels).
SUMS = {
    "train": (
        "741c988805d008ac6e4c904b69001ba184c24b2c540a4ef403f4c71b676cf757",
        "1feba77c54802fa5339a11837ea4b2866434b83314ec45192930f1df69120c13",
    ),
    "test": (
        "6d87418db22cc8025d05968bec9bd5c3932904b23485740db143a061a2c9d161",
        "ddeff807876a9661a1110d45c266c86239a3a1b7d37da0c3716a7a683c852ff5",
    ),
}


@pytest.mark.parametrize(("half", "count"), [("train", 60_000), ("test", 10_000)])
def test_the_shipped_digits_are_the_canonical_ones(half: str, count: int) -> None:
    digits = load_mnist(half)
    assert (digits.images.shape, digits.labels.shape) == ((count, 784), (count,))
    assert digits.images.dtype == digits.labels.dtype == np.uint8
    assert tuple(hashlib.sha256(array.tobytes()).hexdigest() for array in digits) == SUMS[half]


def test_everyone_shares_one_read_only_copy() -> None:
    assert load_mnist("test") is load_mnist("test")
    assert not any(array.flags.writeable for array in load_mnist("test"))
