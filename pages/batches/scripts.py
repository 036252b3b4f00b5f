"""What "Take the code" gives for each scene."""

from functools import cache

from neuron_lab.lesson.parts import Script
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import shipped_network
from neuron_lab.reader.scoring import SCRIPT_OPENING, SLICE, script_files
from pages.batches.runners import STANDARD_SIZES
from pages.batches.settings import BatchesSettings, Learner

SHOW_ROWS = """
for place, row in enumerate(rows[:24]):
    print(f"Image {row} has the label {labels[row]}: {answers[row]} at {y[row].max():.2%}")
    plt.subplot(4, 6, place + 1)
    plt.imshow(x[row].reshape(28, 28), cmap="gray")
    plt.title(f"{labels[row]} as {answers[row]}")
    plt.axis("off")
plt.tight_layout()
plt.show()
"""
SCORE_ALL = f"""
y = softmax(batch_scores(network, x, {SLICE}).astype(float))
answers = y.argmax(axis=1)"""
ORDERS = {
    "all": "np.arange(len(x))",
    "mistakes": "surest_mistakes(y, labels)",
    "unsure": "y.max(axis=1).argsort()",
}


def script(state: Learner) -> Script:
    write = {"score": _score, "browse": _browse, "shapes": _shapes, "race": _race}
    return Script(SCRIPT_OPENING + write[state.settings.scene](state.settings), _files())


@cache
def _files() -> dict[str, bytes]:
    return script_files(shipped_network(), *load_mnist("test"))


def _score(settings: BatchesSettings) -> str:
    cell = settings.cell if settings.cell >= 0 else "np.where(np.eye(10), -1, confusion).argmax()"
    return f"""{SCORE_ALL}
confusion = confusion_matrix(labels, answers, 10)
print(confusion)
print(f"Accuracy: {{np.mean(answers == labels):.2%}}")

label, answer = divmod({cell}, 10)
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
trace = forward(network, x[:{settings.rows}])
print(*(values.shape for values in trace.values), sep=" -> ")
answers = trace.y.argmax(axis={settings.axis})
print(answers.tolist())

plt.imshow(trace.y)
plt.xlabel("digit")
plt.ylabel("image")
plt.show()
"""


def _race(settings: BatchesSettings) -> str:
    return f"""
from time import perf_counter

sizes, seconds, right = {sorted({*STANDARD_SIZES, settings.batch})}, [], []
for size in sizes:
    started = perf_counter()
    answers = batch_scores(network, x, size).argmax(axis=1)
    seconds.append(perf_counter() - started)
    right.append(np.sum(answers == labels))
    print(f"batches of {{size}}: {{seconds[-1]:.2f}} s, {{right[-1]}} right")

plt.semilogx(sizes, seconds, "o-")
plt.xlabel("batch size")
plt.ylabel("seconds")
plt.show()
"""
