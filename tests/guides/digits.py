import numpy as np

from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from pages.digits.layers import point_at_neuron
from pages.digits.outputs import point_at_digit
from pages.digits.pixels import point_at_pixel

GESTURES = {
    2: lambda hand: hand.drag(point_at_pixel, *((x, 14.5) for x in np.arange(10.5, 20))),
    5: lambda hand: hand.drag(point_at_neuron, *((0.55, y) for y in np.linspace(0.2, 0.8, 20))),
    8: lambda hand: hand.click(point_at_digit, digit=8),
    10: lambda hand: hand.set(recentre=True),
}


def FACTS():
    network = shipped_network()
    return {
        3: [np.arange(784).reshape(28, 28)[0, -1]],
        4: [sum(w.size for w in network.weights)],
        7: [len(load_mnist("train").labels)],
        12: [network.sizes[0]],
    }
