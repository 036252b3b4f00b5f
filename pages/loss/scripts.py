"""What "Take the code" gives for each scene."""

from functools import cache

from neuron_lab.lesson.parts import Script
from neuron_lab.lesson.scripts import literal
from neuron_lab.reader.scoring import SCRIPT_OPENING, SLICE, script_files
from pages.loss.draws import DRAWS, make_draws
from pages.loss.settings import GUARD, Learner


def script(state: Learner) -> Script:
    write = {"compare": _compare, "guard": _guard, "estimate": _estimate}
    return write[state.settings.scene](state)


def _compare(state: Learner) -> Script:
    settings = state.settings
    return Script(f"""
y = np.array({literal(settings.prediction)})
t = one_hot({settings.target}, 10)
squared, mean_square = half_squared_error(y, t), mean_squared_error(y, t)
entropy = cross_entropy(y, t, guard={settings.added})
print("half squared error", squared, " mean square", mean_square, " cross-entropy", entropy)

shares = np.linspace(0.01, 1, 100)
plt.plot(shares, -np.log(shares))
plt.scatter(y[{settings.target}], entropy)
plt.xlabel("the true digit's probability")
plt.ylabel("cross-entropy")
plt.show()
""")


def _guard(state: Learner) -> Script:
    return Script(f"""
def losses(score):
    a = [0, score]
    y = softmax(a)
    return np.array([softmax_cross_entropy(a, 0), cross_entropy(y, 0, {GUARD}), half_squared_error(y, 0)])


score, names = {state.settings.score}, ["cross-entropy", "with the guard", "squared error"]
print("y =", softmax([0, score]))
for name, loss, then in zip(names, losses(score), losses(score + 1)):
    print(name, loss, " rise if the score grows by 1:", then - loss)
print("the guard hides", losses(score)[0] - losses(score)[1])

scores = np.arange(-20, 101)
plt.plot(scores, [losses(s) for s in scores], label=names)
plt.xlabel("the wrong class's score")
plt.ylabel("loss")
plt.legend()
plt.show()
""")


def _estimate(state: Learner) -> Script:
    size, draws = state.settings.batch, state.settings.draws
    body = f"""
losses = example_losses(batch_scores(network, x, {SLICE}).astype(float), labels)
means = [losses[shuffled_rows(len(x), seed)[:{size}]].mean() for seed in range({draws})]
whole, scatter = losses.mean(), standard_error(losses, {size})
print("last batch", means[-1], " whole set", whole, " standard error", scatter)
print("mean of the batches", np.mean(means))

plt.plot(np.arange(1, len(means) + 1), means, "o", label="batches of {size}")
plt.axhline(whole, color="green", label="the whole set")
plt.xlabel("batch")
plt.ylabel("mean loss")
plt.legend()
plt.show()
"""
    return Script(SCRIPT_OPENING + body, _files())


@cache
def _files() -> dict[str, bytes]:
    draws = DRAWS.result or make_draws()  # scripts are written off the event loop
    return script_files(draws.network, draws.images, draws.labels)
