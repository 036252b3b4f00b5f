"""What "Take the code" gives for each scene."""

from functools import cache

from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.scripts import literal
from neuron_lab.reader.scoring import script_files
from pages.loss.draws import DRAWS, make_draws
from pages.loss.settings import Learner


def script(state: Learner) -> Script:
    write = {"compare": _compare, "guard": _guard, "estimate": _estimate}
    return write[state.settings.scene](state)


def _compare(state: Learner) -> Script:
    settings = state.settings
    call = "cross_entropy_error(y, t)" if settings.guard else "exact_cross_entropy(y, label)"
    body = f"""
y = np.array({literal(settings.prediction)})
label = {settings.target}
t = np.zeros(10)  # the label in one-hot form
t[label] = 1

squared = squared_error(y, t)
entropy = {call}
print("squared error:", squared)
print("mean square:", np.mean((y - t) ** 2))
print("cross-entropy:", entropy)

shares = np.linspace(0.01, 1, 100)
plt.plot(shares, -np.log(shares))
plt.plot(y[label], entropy, "o")
plt.xlabel("the true digit's probability")
plt.ylabel("cross-entropy")
plt.show()
"""
    return Script(body)


def _guard(state: Learner) -> Script:
    body = f"""
def losses(score):
    a = np.array([0, score])  # class 0 is the true one
    y, t = softmax(a), np.array([1, 0])
    return [loss_from_scores(a, 0), cross_entropy(y, t), squared_error(y, t)]


score = {state.settings.score}
names = ["cross-entropy", "with 1e-7 added", "squared error"]
print("y =", softmax(np.array([0, score])))
for name, loss, then in zip(names, losses(score), losses(score + 1)):
    print(name, loss, " rise if the score grows by 1:", then - loss)

scores = np.arange(-20, 101)
plt.plot(scores, [losses(s) for s in scores], label=names)
plt.xlabel("the wrong class's score")
plt.ylabel("loss")
plt.legend()
plt.show()
"""
    return Script(body)


def _estimate(state: Learner) -> Script:
    body = f"""
net = np.load("network.npz")
digits = np.load("digits.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges
x, labels = digits["images"] / 255, digits["labels"]
y = softmax(forward(x, [net["W1"], net["W2"]], [net["b1"], net["b2"]], relu))

size, means = {state.settings.batch}, []
for seed in range({state.settings.draws}):
    shuffled = np.random.default_rng(seed).permutation(len(x))
    batch = shuffled[:size]
    means.append(mean_loss(y[batch], labels[batch]))
whole = mean_loss(y, labels)
print("last batch:", means[-1])
print("mean of the batches:", np.mean(means))
print("whole set:", whole)

plt.plot(means, "o")
plt.axhline(whole, color="green")
plt.xlabel("batch")
plt.ylabel("mean loss")
plt.show()
"""
    return Script(body, _files())


@cache
def _files() -> dict[str, bytes]:
    draws = DRAWS.result or make_draws()  # scripts are written off the event loop
    return script_files(draws.network, draws.images, draws.labels)
