"""What "Take the code" gives: the same run, from the same seed."""

from neuron_lab.lesson.parts import Script
from neuron_lab.paths import ASSETS
from neuron_lab.runs.slices import SCORED_TRAINING_IMAGES
from neuron_lab.runs.trainer import run_of
from pages.training.settings import Learner


def script(state: Learner) -> Script:
    run, recipe = run_of(state.token), state.settings.recipe
    steps = state.settings.epochs * recipe.steps_per_epoch
    if run and run.recipe == recipe and run.step:
        steps = run.step
    augment = f"lambda x, rng: distort(x, rng, {recipe.distortion})" if recipe.distortion else None
    body = f"""
config, steps = {recipe.training!r}, {steps}
digits = np.load("mnist.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges
images, labels = digits["train_images"][:{recipe.images}], digits["train_labels"][:{recipe.images}]
measured = {SCORED_TRAINING_IMAGES}
seen, unseen = (images[:measured], labels[:measured]), (digits["test_images"], digits["test_labels"])


def pixels(images):
    return images / np.float32(255)


def order(epoch):
    return np.random.default_rng([config.seed, 1, epoch]).permutation(len(images))


network = random_network({(784, *recipe.hidden, 10)}, config.seed, {recipe.activation!r}, dtype=np.float32)
optimiser, history = config.new_optimiser(), []
augment = {augment}
for _ in training_steps(
    network, optimiser, images, labels, config, prepare=pixels, augment=augment, shuffle=order
):
    step = optimiser.steps
    if step % max(steps // 12, 1) == 0 or step == steps:
        epoch = step / config.steps_per_epoch(len(images))
        history.append((epoch, *evaluate(network, *seen, pixels), *evaluate(network, *unseen, pixels)))
        print("epoch {{:.2f}}   training {{:.3f}}, {{:.1%}}   test {{:.3f}}, {{:.1%}}".format(*history[-1]))
    if step == steps:
        break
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
    return Script(body, {"mnist.npz": (ASSETS / "mnist.npz").read_bytes()})
