"""What "Take the code" gives: the run on show, from the same seed."""

from neuron_lab import paths
from neuron_lab.lesson.parts import Script
from neuron_lab.runs.reader import SCORED_TRAINING_IMAGES
from pages.training.checkpoint import on_show
from pages.training.files import network_file
from pages.training.settings import Learner

FROM_FILE = """
network = load_network("network.npz")
digits = np.load("mnist.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges
loss, right = evaluate(network, digits["test_images"] / np.float32(255), digits["test_labels"])
print(f"test {loss:.3f}, {right:.1%}")
"""


def script(state: Learner) -> Script:
    shown, files = on_show(state), {"mnist.npz": paths.find_data("mnist.npz").read_bytes()}
    if (config := shown.config) is None:
        return Script(FROM_FILE, files | {"network.npz": network_file(shown.network)})
    under_way = shown.training.busy and not shown.rewound
    steps = shown.training.goal if under_way or not shown.score else shown.score.step
    augment = f"lambda x, rng: distort(x, rng, {config.distortion})" if config.distortion else None
    body = f"""
config, steps = {config.training!r}, {steps}
digits = np.load("mnist.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges
images, labels = digits["train_images"][:{config.images}], digits["train_labels"][:{config.images}]
measured = {SCORED_TRAINING_IMAGES}
seen, unseen = (images[:measured], labels[:measured]), (digits["test_images"], digits["test_labels"])


def pixels(images):
    return images / np.float32(255)


def order(epoch):
    return np.random.default_rng([config.seed, 1, epoch]).permutation(len(images))


network = random_network({(784, *config.hidden, 10)}, config.seed, {config.activation!r}, dtype=np.float32)
optimiser, history = config.new_optimiser(), []
augment = {augment}
training = training_steps(
    network, optimiser, images, labels, config, prepare=pixels, augment=augment, shuffle=order
)
for step in range(steps + 1):
    if step > 0:
        next(training)
    if step % max(steps // 12, 1) == 0 or step == steps:
        epoch = step / config.steps_per_epoch(len(images))
        history.append((epoch, *evaluate(network, *seen, pixels), *evaluate(network, *unseen, pixels)))
        print("epoch {{:.2f}}   training {{:.3f}}, {{:.1%}}   test {{:.3f}}, {{:.1%}}".format(*history[-1]))
save_network(network, "network.npz")  # the Load button reads this file

table = np.array(history)
for place, name in enumerate(["loss", "accuracy"], start=1):
    plt.subplot(2, 2, place)
    plt.plot(table[:, 0], table[:, place], "--", label="training")
    plt.plot(table[:, 0], table[:, place + 2], label="test")
    plt.xlabel("epochs")
    plt.ylabel(name)
    plt.legend()
for place, w in enumerate(network.weights[0].T[:6]):
    plt.subplot(2, 6, 7 + place)
    plt.imshow(w.reshape(28, 28), cmap="RdBu", vmin=-abs(w).max(), vmax=abs(w).max())
    plt.axis("off")
plt.tight_layout()
plt.show()
"""
    return Script(body, files)
