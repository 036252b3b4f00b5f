"""What "Take the code" gives: the method or the network on show, in plain NumPy."""

import io
import math

import numpy as np

from neuron_lab import paths
from neuron_lab.lesson.parts import Script
from neuron_lab.mnist import SAMPLES
from neuron_lab.runs.reader import SCORED_TRAINING_IMAGES, ReaderConfig
from nncore.network import Network
from pages.training import fives
from pages.training.checkpoint import on_show
from pages.training.settings import Learner, TrainingSettings

SAFE_RATE = 0.3  # for plain SGD on batches of 100, in place of another optimiser's rate
LOAD = 'data = np.load("mnist.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges'
FIVES = """
def examples(half, count=None):
    labels = data[half + "_labels"][:count]
    rows = half_fives(labels)
    return {}, 1 * (labels[rows] == 5)
"""
PIXELS = 'data[half + "_images"][rows] / np.float32(255)'
PICTURE = 'plt.imshow(weights[0][:, 0].reshape({0}, {0}), cmap="RdBu")  # one neuron\'s weights\nplt.show()'


def script(state: Learner) -> Script:
    settings, files = state.settings, {"mnist.npz": paths.find_data("mnist.npz").read_bytes()}
    if settings.scene == "five":
        body = _five(settings)
    elif settings.guide:
        body = _reader(settings.config, settings.epochs)
    elif (shown := on_show(state)).config:
        body = _reader(shown.config, max(math.ceil(shown.epochs(shown.training.goal)), 1))
    else:
        body, files = _from_file(shown.network), files | {"weights.npz": _arrays(shown.network)}
    return Script(f"{LOAD}\n{body}", files)


def _five(settings: TrainingSettings) -> str:
    if settings.method == "rule":
        return f"""{FIVES.format(PIXELS)}
ink, blank = {settings.ink}, {settings.blank}  # each box's left and top
X, labels = examples("train", {SAMPLES})
share = np.mean(is_five(X, ink, blank) == labels)
print(f"training accuracy {{share:.1%}}")
plt.imshow(X[labels == 1].mean(axis=0).reshape(28, 28), cmap="gray")
plt.show()
"""
    side, inputs = (5, f"box_features({PIXELS})") if settings.method == "features" else (28, PIXELS)
    sizes = [side * side, *fives.HIDDEN[settings.method], 2]
    return f"""{FIVES.format(inputs)}
(X, labels), (X_test, test_labels) = examples("train"), examples("test")
{_training(sizes, fives.TRAINING, fives.EPOCHS)}
{PICTURE.format(side)}
"""


def _reader(config: ReaderConfig, epochs: int) -> str:
    simpler = {
        f"# Simpler than the page: ReLU in place of {config.activation}.": (
            config.hidden and config.activation != "relu"
        ),
        "# Simpler than the page: plain SGD, at one steady rate.": (
            config.optimiser != "sgd" or config.decay
        ),
        "# Simpler than the page: images are shifted, but not turned or bent.": config.distortion,
    }
    if config.optimiser != "sgd" or config.decay:
        config = config._replace(rate=round(SAFE_RATE * min(config.batch / 100, 1), 3))
    return f"""X = data["train_images"][:{config.images}] / np.float32(255)
labels = data["train_labels"][:{config.images}]
X_test, test_labels = data["test_images"] / np.float32(255), data["test_labels"]

{"".join(f"{comment}{chr(10)}" for comment, holds in simpler.items() if holds)}\
{_training([784, *config.hidden, 10], config, epochs)}
{PICTURE.format(28)}
"""


def _training(sizes: list[int], config: ReaderConfig, epochs: int) -> str:
    """The same first weights and order of images as on the page."""
    most = math.ceil(config.distortion)
    x = f"shifted(X[rows], rng, {most})" if most else "X[rows]"
    seen = f"[:{SCORED_TRAINING_IMAGES}]" * (sizes[-1] == 10)
    return f"""sizes, rate, size, epochs = {sizes}, {config.rate}, {config.batch}, {epochs}
rng = np.random.default_rng({config.seed})
weights = [rng.normal(0, np.sqrt(2 / m), (m, n)) for m, n in zip(sizes, sizes[1:])]
biases = [np.zeros(n) for n in sizes[1:]]
T = np.eye(sizes[-1])[labels]

for epoch in range(epochs):
    order = np.random.default_rng([{config.seed}, 1, epoch]).permutation(len(X))
    for i in range(0, len(X), size):
        rows = order[i : i + size]
        grads = deep_backward({x}, T[rows], weights, biases)
        for p, grad in zip(weights + biases, grads):
            p -= rate * grad

seen = accuracy(forward(X{seen}, weights, biases, relu), labels{seen})
unseen = accuracy(forward(X_test, weights, biases, relu), test_labels)
print(f"training accuracy {{seen:.1%}}, test accuracy {{unseen:.1%}}")"""


def _from_file(network: Network) -> str:
    count = len(network.weights)
    return f"""arrays = list(np.load("weights.npz").values())
weights, biases = arrays[:{count}], arrays[{count}:]
scores = forward(data["test_images"] / 255, weights, biases, {network.h.name})
unseen = accuracy(scores, data["test_labels"])
print(f"test accuracy {{unseen:.1%}}")
{PICTURE.format(28)}
"""


def _arrays(network: Network) -> bytes:
    np.savez(file := io.BytesIO(), *network.weights, *network.biases)
    return file.getvalue()
