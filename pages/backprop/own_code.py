"""The small networks' slopes, as the learner's `backward` finds them."""

import numpy as np

from neuron_lab.lesson.own_code import uses_own, yours
from nncore.floats import Array
from pages.backprop.settings import Learner, Passes


def slopes_of(state: Learner, passes: Passes) -> tuple[Array, float, Array]:
    """Those of the weights, of the hidden sum, and of the outputs.

    The learner's function ends in softmax, and these networks in squared error. From the last
    sums back the rules are the same, so it gets a batch whose mean Y − T is our y − t, scaled down:
    one row for each class, a spare class to balance the errors, and biases that set Y.
    """
    network, trace, _loss, gradients = passes
    errors = gradients.deltas[1][0]
    if not uses_own(state, "backward"):
        return gradients.vector(), gradients.deltas[0].item(), errors
    classes, scale = len(errors) + 1, 1 + 6 * np.abs(errors).sum()
    y = 1 / classes + np.append(errors, -errors.sum()) / scale
    w2 = np.pad(network.weights[1], ((0, 0), (0, 1)))
    params = [network.weights[0], np.zeros(1), w2, np.log(y) - trace.values[1].item() * w2[0]]
    batch = np.full((classes, 1), trace.values[0].item()), np.eye(classes)
    found = (scale * yours(state, "backward", (*batch, params), np.zeros(2 + 2 * classes))).round(8)
    dw1, db1, dw2, db2 = np.split(found, [1, 2, 2 + classes])
    return np.append(dw1, dw2[:-1]), db1.item(), db2[:-1]
