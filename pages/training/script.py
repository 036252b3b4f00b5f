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
    body = f"""
recipe, steps = {recipe!r}, {steps}
digits = np.load("mnist.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges
images, labels = digits["train_images"], digits["train_labels"]
measured = min(recipe.images, {SCORED_TRAINING_IMAGES})
seen, unseen = (images[:measured], labels[:measured]), (digits["test_images"], digits["test_labels"])

network, optimiser = untrained_reader(recipe), Optimiser(recipe.optimiser, recipe.rate)
history = []
for step in train_digits(network, optimiser, recipe, images, labels):
    if step % max(steps // 12, 1) == 0 or step == steps:
        epoch = step / recipe.steps_per_epoch
        history.append((epoch, *score_digits(network, *seen), *score_digits(network, *unseen)))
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
