"""A network that has only begun to learn, and the mini-batches drawn to measure its loss."""

from dataclasses import dataclass

import numpy as np

from neuron_lab.mnist import load_mnist
from neuron_lab.runs.background import Background
from neuron_lab.runs.executor import compute
from nncore.activations import softmax
from nncore.floats import Array
from nncore.metrics import batch_scores
from nncore.network import Network, random_network
from nncore.optimisers import Optimiser
from nncore.training import train
from pages.loss.maths import example_losses, running_means, shuffled_rows
from pages.loss.settings import MOST_DRAWS, WHOLE_SET

SEEN = 3000  # images that the network learns from, once each


@dataclass(frozen=True, eq=False)  # hashed by identity, so that it can be a cache key
class Draws:
    network: Network
    images: Array
    labels: Array
    y: Array
    losses: Array
    means: Array  # [d, n − 1] is the mean loss of draw d at batch size n
    orders: Array  # the first n of [d] are the images of draw d at batch size n

    @property
    def whole(self) -> float:
        return float(self.means[0, -1])


def make_draws() -> Draws:
    """For a worker.

    The shipped reader would not do: nearly all of its loss is in a few dozen images, so almost
    every small batch would fall far below the mean instead of lying on both sides of it.
    """
    images, labels = (array[:WHOLE_SET] for array in load_mnist("train"))
    x, rng = images / np.float32(255), np.random.default_rng(0)
    network = random_network([784, 50, 10], rng, dtype=np.float32)
    for _step in train(network, Optimiser("sgd", 0.15), x[:SEEN], labels[:SEEN], rng):
        pass
    scores = batch_scores(network, x, WHOLE_SET).astype(float)
    losses = example_losses(scores, labels)
    orders = np.array([shuffled_rows(WHOLE_SET, seed) for seed in range(MOST_DRAWS)])
    means = np.array([running_means(losses[order]) for order in orders])
    return Draws(network, images, labels, softmax(scores), losses, means, orders.astype(np.int16))


DRAWS = Background(lambda: compute(make_draws))
