import pickle
from itertools import islice
from unittest import mock

import numpy as np
import pytest

from neuron_lab.runs.reader import ReaderConfig, pixels
from nncore.metrics import evaluate
from nncore.network import accuracy, forward, network_loss
from nncore.optimisers import Optimiser
from nncore.training import TrainConfig

LABELS = np.arange(730) % 10
NOISE = np.random.default_rng(0).integers(0, 100, (730, 784))
IMAGES = (NOISE + 150 * (np.arange(784) // 79 == LABELS[:, None])).astype(np.uint8)
SMALL = ReaderConfig(hidden=(12,), rate=0.01, decay=5, batch=20, images=70)


def trained(recipe, *stretches, images=IMAGES):
    network, optimiser = recipe.new_network(), Optimiser(recipe.optimiser, recipe.rate)
    for steps in stretches:
        with mock.patch("neuron_lab.runs.reader.load_mnist", return_value=(images, LABELS)):
            list(islice(recipe.steps(network, optimiser), steps))
        network, optimiser = pickle.loads(pickle.dumps((network, optimiser)))
    return network


@pytest.mark.parametrize("rule", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("distortion", [0, 1])
def test_pauses_change_nothing(rule, distortion):
    recipe = SMALL._replace(optimiser=rule, distortion=distortion)
    assert np.array_equal(trained(recipe, 13).parameters, trained(recipe, 1, 3, 2, 7).parameters)


@pytest.mark.parametrize(
    "change", [{"seed": 1}, {"distortion": 1}, {"decay": 0}, {"batch": 10}, {"images": 71}]
)
def test_each_part_of_the_recipe_counts(change):
    other = trained(SMALL._replace(**change), 5)
    assert not np.allclose(trained(SMALL, 5).parameters, other.parameters)


def test_images_beyond_the_chosen_number_are_never_used():
    alone = trained(SMALL, 9, images=IMAGES[:70])
    assert np.array_equal(trained(SMALL, 9).parameters, alone.parameters)


def test_the_rate_halves_at_the_chosen_step():
    assert [TrainConfig(rate=0.6, decay=400).rate_at(n) for n in (0, 400, 1200)] == [0.6, 0.3, 0.15]
    assert TrainConfig(rate=0.6, decay=0).rate_at(10**6) == 0.6


def test_a_short_last_batch_is_a_step():
    assert (SMALL.steps_per_epoch, ReaderConfig().steps_per_epoch) == (4, 600)


def test_it_learns_and_stays_in_32_bits():
    network = trained(SMALL._replace(hidden=(30,), decay=0), 100)
    assert evaluate(network, IMAGES[70:], LABELS[70:], pixels)[1] > 0.95
    assert network.parameters.dtype == np.float32


def test_scoring_in_parts_equals_scoring_at_once():
    network, x = trained(SMALL, 4), IMAGES / 255
    whole = network_loss(network, forward(network, x), LABELS), accuracy(network, x, LABELS)
    assert evaluate(network, IMAGES, LABELS, pixels) == pytest.approx(whole, rel=1e-5)
