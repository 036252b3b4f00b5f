"""From the pixels of an image to its digit."""

import numpy as np

from neuron_lab.textbook.basics import forward, softmax


def read(image, W, b, h):
    x = image.flatten()
    a = forward(x, W, b, h)
    y = softmax(a)
    digit = np.argmax(y)
    return digit, y[digit]
