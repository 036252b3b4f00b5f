"""A learner's network as a file, and the reasons to refuse one."""

import io

import numpy as np

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.runs.reader import MAX_HIDDEN_LAYERS, MAX_NEURONS, ReaderConfig
from neuron_lab.runs.run import Checkpoint, Run
from nncore.network import Network
from nncore.storage import MAX_UNPACKED_BYTES, NetworkFileError, load_network, save_network

MAX_WEIGHT = 10_000  # under this, no sum of an allowed network overflows 32 bits
MAX_MEGABYTES = MAX_UNPACKED_BYTES // 1_000_000
FAULTS = {
    "damaged": N_("That file is damaged, or is not an .npz file."),
    "too_large": N_(
        "That file unpacks to more than the limit of {limit} MB, or holds too many arrays."
    ),
    "foreign": N_("That file is not a network saved by Neuron Lab."),
    "newer": N_("That network was saved by a newer version of Neuron Lab."),
    "shapes": N_("The layers in that file do not fit together, or name an unknown function."),
    "not_finite": N_("That file holds weights that are not finite floating-point numbers."),
}


def network_file(network: Network) -> bytes:
    file = io.BytesIO()
    save_network(network, file)
    return file.getvalue()


def read_network(content: bytes, name: str) -> Run:
    """A digit reader within this app's limits, in 32 bits and scored. Raises UserError."""
    try:
        network = load_network(io.BytesIO(content))
    except NetworkFileError as error:
        raise UserError(FAULTS[error.reason], limit=MAX_MEGABYTES) from error
    inputs, *hidden, outputs = network.sizes
    if (inputs, outputs) != (784, 10):
        message = N_(
            "That network has {inputs} inputs and {outputs} outputs. A digit reader has 784 and 10."
        )
        raise UserError(message, inputs=inputs, outputs=outputs)
    if len(hidden) > MAX_HIDDEN_LAYERS or max(hidden, default=0) > MAX_NEURONS:
        message = N_(
            "That network is larger than the limit of {layers} hidden layers of {neurons}."
        )
        raise UserError(message, layers=MAX_HIDDEN_LAYERS, neurons=MAX_NEURONS)
    if network.output != "softmax":
        raise UserError(N_("That network does not end in softmax, as a digit reader must."))
    if np.abs(network.parameters).max() >= MAX_WEIGHT:
        raise UserError(
            N_("That network has weights beyond the limit of ±{limit}."), limit=MAX_WEIGHT
        )
    network = network.with_parameters(network.parameters.astype(np.float32))
    score = ReaderConfig().score(network, 0, sampled=False)
    return Run(network, scores=(score,), checkpoints=(Checkpoint(score, network.parameters),))
