"""Neural networks in plain NumPy, short enough to read.

One notation throughout: x is an input, a a weighted sum, z = h(a) its activation,
y the output, t the target and L the loss. Arrays hold one example per row.
"""

from nncore.activations import (
    ACTIVATIONS,
    Activation,
    identity,
    leaky_relu,
    log_softmax,
    relu,
    sigmoid,
    softmax,
    step,
    tanh,
)
from nncore.convolution import Convolution, MaxPool, im2col
from nncore.gradcheck import numerical_gradient
from nncore.graph import Node
from nncore.initialisers import he, xavier
from nncore.layers import Activate, BatchNorm, Dense, Dropout, Flatten, Layer
from nncore.losses import (
    Loss,
    binary_cross_entropy,
    cross_entropy,
    half_squared_error,
    mean_squared_error,
    one_hot,
)
from nncore.network import (
    Network,
    accuracy,
    backward,
    forward,
    network_loss,
    predict,
    random_network,
    textbook_network,
)
from nncore.optimisers import Optimiser
from nncore.perceptron import GATE_INPUTS, GATES, Perceptron
from nncore.sequential import Sequential
from nncore.storage import NetworkFileError, load_network, save_network
from nncore.training import TrainConfig, fit, train, train_step, training_steps

__all__ = [
    "ACTIVATIONS",
    "GATES",
    "GATE_INPUTS",
    "Activate",
    "Activation",
    "BatchNorm",
    "Convolution",
    "Dense",
    "Dropout",
    "Flatten",
    "Layer",
    "Loss",
    "MaxPool",
    "Network",
    "NetworkFileError",
    "Node",
    "Optimiser",
    "Perceptron",
    "Sequential",
    "TrainConfig",
    "accuracy",
    "backward",
    "binary_cross_entropy",
    "cross_entropy",
    "fit",
    "forward",
    "half_squared_error",
    "he",
    "identity",
    "im2col",
    "leaky_relu",
    "load_network",
    "log_softmax",
    "mean_squared_error",
    "network_loss",
    "numerical_gradient",
    "one_hot",
    "predict",
    "random_network",
    "relu",
    "save_network",
    "sigmoid",
    "softmax",
    "step",
    "tanh",
    "textbook_network",
    "train",
    "train_step",
    "training_steps",
    "xavier",
]
