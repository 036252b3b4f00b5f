"""The pad as the learner's own code reads it: with the course's network, or with one that it trains."""

import numpy as np

from neuron_lab.draw.markup import percent
from neuron_lab.lesson.cache import Slot
from neuron_lab.lesson.language import _
from neuron_lab.lesson.own_code import ask_again, uses_own, yours
from neuron_lab.reader import Reading
from neuron_lab.textbook.basics import relu
from pages.digits.settings import Learner

SHIPPED = {"reader": "weights"}, {"reader": "biases"}  # the browser fetches them itself

_training = Slot[tuple[float, float]]()


def by_own_code(state: Learner, reading: Reading) -> Reading:
    image, probabilities = reading.image.round(4), reading.probabilities.copy()
    if uses_own(state, "read"):
        digit, share = yours(state, "read", (image, *SHIPPED, relu), (0, 0))
        probabilities[int(digit) % 10] = share
    elif uses_own(state, "own_reader"):
        done, accuracy, digit, *shares = yours(state, "own_reader", (image,), np.zeros(13))
        probabilities = np.array(shares)
        _training.set(state, (done, accuracy))
        if done < 1:
            ask_again(state)
    else:
        return reading
    if reading.digit is None:
        return reading
    return reading._replace(
        probabilities=probabilities.clip(0, 1), digit=int(digit) % 10, doubt=None
    )


def training_words(state: Learner) -> str:
    if not uses_own(state, "own_reader"):
        return ""
    done, accuracy = _training.get(state) or (0, 0)
    if done < 1:
        return _("Your network is learning: {done} done.", done=percent(done, 0))
    return _("Your network gets {share} of the test images right.", share=percent(accuracy))
