from itertools import product

import numpy as np

from neuron_lab.runs.reader import ReaderConfig, pixels
from neuron_lab.runs.run import new_run
from neuron_lab.runs.slices import scored_slice
from neuron_lab.textbook.training import has_ink
from pages.training.actions import watch
from pages.training.checkpoint import rewind
from pages.training.distorting import bend
from pages.training.fives import HIDDEN, rule_samples
from pages.training.methods import move_box
from pages.training.settings import LAST_CORNER

READER = ReaderConfig(hidden=(64,), optimiser="sgd", rate=0.5, decay=0)


def place_boxes(hand):
    hand.drag(move_box, (11, 12), box="ink")
    hand.drag(move_box, (20, 12), box="blank")


def train(hand):
    hand.click(watch)
    hand.wait()


def to_the_end(hand):
    hand.wait()
    hand.drag(rewind, (11, 0))


GOOD_RATE = 0.3  # the hint names it, and the gesture shows that it reaches the goal


def faster(hand):
    hand.set(rate=GOOD_RATE)
    train(hand)


def augment(hand):
    hand.drag(bend, (1, 0))
    train(hand)


GESTURES = {1: place_boxes, 5: train, 6: to_the_end, 8: faster, 10: augment}


def best_rule():
    """The accuracy and the boxes of the best of all rules, on the training samples."""
    (images, labels), corners = rule_samples(), list(product(range(LAST_CORNER + 1), repeat=2))
    x = pixels(images)
    inked = np.array([has_ink(x, *corner) for corner in corners])
    scores = 0.5 + (inked * (2.0 * labels - 1)) @ ~inked.T / len(labels)
    ink, blank = np.unravel_index(scores.argmax(), scores.shape)
    return scores.max(), corners[ink], corners[blank]


def percent_on_test(epochs, **changes):
    config = READER._replace(**changes)
    goal = epochs * config.steps_per_epoch
    return 100 * scored_slice(new_run(config), goal, np.inf, goal, False).scores[-1].test_accuracy


def FACTS():
    by_heart = percent_on_test(100, images=300)
    goals = {"rule": 70, "rate": 90}
    return {
        1: [100 * rule_samples().labels.mean(), goals["rule"]],
        2: [100 * best_rule()[0]],
        3: [100 * best_rule()[0]],
        4: [28 * 28, HIDDEN["pixels"]],
        5: [28 * 28, *READER.hidden, percent_on_test(2)],
        6: [28 * 28],
        8: [goals["rate"], GOOD_RATE],
        9: [by_heart],
        10: [by_heart, percent_on_test(100, images=300, distortion=1)],
    }
