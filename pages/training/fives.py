"""One task for three methods: is this image a 5? Half of the images are, so a guess gets 50%."""

from collections import deque
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from neuron_lab.mnist import Digits, load_mnist, training_samples
from neuron_lab.runs.background import Background
from neuron_lab.runs.executor import compute
from neuron_lab.runs.reader import ReaderConfig, pixels
from neuron_lab.textbook.training import box_features, half_fives, is_five
from nncore.floats import Array
from nncore.network import Network, accuracy, random_network
from nncore.training import training_steps

HIDDEN = {"features": (), "pixels": (16,)}
TRAINING, EPOCHS = ReaderConfig(optimiser="sgd", rate=0.5, decay=0), 10


class Learnt(NamedTuple):
    """A network and its test accuracy for each method that learns, and the test images."""

    networks: dict[str, Network]
    scores: dict[str, float]
    test: Digits


def balanced(digits: Digits) -> Digits:
    """Every 5, and then as many other digits. The label is 1 for a 5 and 0 for the others."""
    rows = half_fives(digits.labels)
    return Digits(digits.images[rows], (digits.labels[rows] == 5).astype(int))


@cache
def rule_samples() -> Digits:
    """A rule is tuned by hand, so it is scored on training images while it is dragged."""
    return balanced(training_samples())


def rule_accuracy(digits: Digits, ink: tuple[int, ...], blank: tuple[int, ...]) -> float:
    return float(np.mean(is_five(pixels(digits.images), ink, blank) == digits.labels))


def inputs(method: str, images: Array) -> Array:
    return box_features(pixels(images)) if method == "features" else pixels(images)


def learn_fives() -> Learnt:
    """Both networks learn from the same images in the same way."""
    (images, labels), test = balanced(load_mnist("train")), balanced(load_mnist("test"))
    config, learnt = TRAINING._replace(images=len(images)), Learnt({}, {}, test)
    for method, hidden in HIDDEN.items():
        x, plan = inputs(method, images), config.training
        network = random_network((x.shape[1], *hidden, 2), config.seed, dtype=np.float32)
        steps = training_steps(network, plan.new_optimiser(), x, labels, plan, shuffle=config.order)
        deque(islice(steps, EPOCHS * config.steps_per_epoch), maxlen=0)
        learnt.networks[method] = network
        learnt.scores[method] = accuracy(network, inputs(method, test.images), test.labels)
    return learnt


LEARNT = Background(lambda: compute(learn_fives))
