"""What "Take the code" gives for each scene."""

from functools import cache

from neuron_lab.lesson.parts import Script
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from neuron_lab.reader.scoring import script_files
from pages.batches.runners import STANDARD_SIZES
from pages.batches.settings import BatchesSettings, Learner

OPENING = """
network = np.load("network.npz")
W = [network[f"W{{layer}}"] for layer in {layers}]
b = [network[f"b{{layer}}"] for layer in {layers}]
digits = np.load("digits.npz")  # MNIST, by Y. LeCun, C. Cortes and C. J. C. Burges
x, labels = digits["images"] / np.float32(255), digits["labels"]
"""
SCORE_ALL = """
y = softmax(forward(x, W, b, relu).astype(float))
answers = y.argmax(axis=1)
"""
SHOW_ROWS = """
for place, row in enumerate(rows[:24]):
    print(f"Image {row} has the label {labels[row]}: {answers[row]} at {y[row].max():.2%}")
    plt.subplot(4, 6, place + 1)
    plt.imshow(x[row].reshape(28, 28), cmap="gray")
    plt.axis("off")
plt.show()
"""
ORDERS = {
    "all": "np.arange(len(x))",
    "mistakes": "np.argsort(-y.max(axis=1))  # the surest first\n"
    "rows = rows[answers[rows] != labels[rows]]",
    "unsure": "np.argsort(y.max(axis=1))  # the least sure first",
}


def script(state: Learner) -> Script:
    write = {"score": _score, "browse": _browse, "shapes": _shapes, "race": _race}
    opening = OPENING.format(layers=list(range(1, len(shipped_network().sizes))))
    return Script(opening + write[state.settings.scene](state.settings), _files())


@cache
def _files() -> dict[str, bytes]:
    return script_files(shipped_network(), *load_mnist("test"))


def _score(settings: BatchesSettings) -> str:
    cell = "{}, {}".format(*divmod(settings.cell, 10))
    if settings.cell < 0:
        cell = "divmod(np.argmax(confusion * (1 - np.eye(10))), 10)  # the commonest mistake"
    return f"""{SCORE_ALL}
confusion = np.zeros((10, 10), int)
for label, answer in zip(labels, answers):
    confusion[label, answer] += 1
print(confusion)
print(f"Accuracy: {{accuracy(y, labels):.2%}}")

label, answer = {cell}
rows = np.flatnonzero((labels == label) & (answers == answer))
rows = rows[min({settings.place}, len(rows) - 1) :]{SHOW_ROWS}"""


def _browse(settings: BatchesSettings) -> str:
    only = "" if settings.digit == "any" else f"\nrows = rows[labels[rows] == {settings.digit}]"
    return f"""{SCORE_ALL}
rows = {ORDERS[settings.show]}{only}
print(len(rows), "images")
rows = rows[min({settings.place}, len(rows) - 1) :]{SHOW_ROWS}"""


def _shapes(settings: BatchesSettings) -> str:
    return f"""
X = x[:{settings.rows}]
answers = read_batch(X, W, b, axis={settings.axis})
print(X.shape, "->", answers.shape)
print(answers.tolist())

plt.imshow(X, cmap="gray", aspect="auto")
plt.xlabel("pixel")
plt.ylabel("image")
plt.show()
"""


def _race(settings: BatchesSettings) -> str:
    return f"""
from time import perf_counter

sizes, seconds, right = {sorted({*STANDARD_SIZES, settings.batch})}, [], []
for size in sizes:
    started = perf_counter()
    answers = in_batches(x, size, lambda X: forward(X, W, b, relu))
    seconds.append(perf_counter() - started)
    right.append(np.sum(answers == labels))
    print(f"batches of {{size}}: {{seconds[-1]:.2f}} s, {{right[-1]}} right")

plt.semilogx(sizes, seconds, "o-")
plt.xlabel("batch size")
plt.ylabel("seconds")
plt.show()
"""
