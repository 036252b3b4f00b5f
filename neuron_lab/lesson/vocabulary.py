"""Display names that several lessons share, keyed as in nncore's tables."""

from neuron_lab.lesson.language import N_

ACTIVATION_NAMES = {
    "step": N_("Step function"),
    "sigmoid": N_("Sigmoid"),
    "relu": N_("ReLU"),
    "identity": N_("Identity"),
    "tanh": N_("tanh"),
    "leaky_relu": N_("Leaky ReLU"),
}
OPTIMISER_NAMES = {"sgd": N_("SGD"), "momentum": N_("Momentum"), "adam": N_("Adam")}
