"""The order of the lessons, and the question that each answers."""

from typing import NamedTuple

from neuron_lab.lesson.language import N_, _

HOME, CLASSROOM = "home", "classroom"


class LessonInfo(NamedTuple):
    id: str
    title: str
    question: str


PARTS = {
    N_("I. Perceptrons"): (
        LessonInfo("perceptron", N_("The perceptron"), N_("How does one neuron decide?")),
        LessonInfo("learning", N_("The learning rule"), N_("Can it find the weights itself?")),
        LessonInfo("xor", N_("XOR and layers"), N_("What can two layers do that one cannot?")),
    ),
    N_("II. Networks"): (
        LessonInfo("activations", N_("Activations"), N_("What happens after the sum?")),
        LessonInfo("arrays", N_("Arrays"), N_("How does one product compute a whole layer?")),
        LessonInfo("nonlinearity", N_("Non-linearity"), N_("Why not just stack linear layers?")),
        LessonInfo("forward", N_("The forward pass"), N_("How does a signal cross a network?")),
        LessonInfo("softmax", N_("Softmax"), N_("How do scores become probabilities?")),
        LessonInfo("digits", N_("Digits"), N_("Can it read my handwriting?")),
        LessonInfo("batches", N_("Batches"), N_("How good is it, and why in batches?")),
    ),
    N_("III. Learning"): (
        LessonInfo("loss", N_("Loss"), N_("How wrong is it?")),
        LessonInfo("gradients", N_("Gradients"), N_("Which way is downhill?")),
        LessonInfo("graphs", N_("Computational graphs"), N_("How does a change travel?")),
        LessonInfo("backprop", N_("Backpropagation"), N_("Who is to blame for the error?")),
        LessonInfo("playground", N_("The playground"), N_("What does learning look like?")),
        LessonInfo("training", N_("Training"), N_("Can I train the digit reader?")),
    ),
}

COURSE = {stop.id: stop for stops in PARTS.values() for stop in stops}
PAGES = (HOME, *COURSE, CLASSROOM)


# Challenges whose scene is now in another lesson: (old lesson, id) and (new lesson, id).
MOVED_CHALLENGES: dict[tuple[str, str], tuple[str, str]] = {
    ("gradients", "learn"): ("backprop", "learn"),
    ("gradients", "agree"): ("backprop", "agree"),
}


def with_moved_challenges(progress: dict[str, dict[str, bool]]) -> dict[str, dict[str, bool]]:
    for (lesson, old), (other, new) in MOVED_CHALLENGES.items():
        if old in progress.get(lesson, {}):
            marks = dict(progress[lesson])
            moved = {other: progress.get(other, {}) | {new: True}} if marks.pop(old) else {}
            progress = progress | {lesson: marks} | moved
    return progress


def steps_key(lesson: str) -> str:
    """Where the learner's progress holds the steps of a lesson's guide."""
    return f"{lesson}-steps"


def exercises_key(lesson: str) -> str:
    return f"{lesson}-code"


def lesson_number(lesson: str) -> int:
    return list(COURSE).index(lesson) + 1


def lesson_title(lesson: str) -> str:
    if lesson in COURSE:
        return f"{lesson_number(lesson)} · {_(COURSE[lesson].title)}"
    return _("Classroom") if lesson == CLASSROOM else "Neuron Lab"


def neighbour(lesson: str, offset: int) -> str | None:
    """The lesson that many places on, if the course goes that far."""
    order = list(COURSE)
    place = (order.index(lesson) if lesson in COURSE else -1) + offset
    return order[place] if 0 <= place < len(order) else None
