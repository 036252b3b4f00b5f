"""The order of the lessons, and the question that each answers."""

from typing import NamedTuple

from ui.language import N_

HOME = "home"


class Stop(NamedTuple):
    id: str
    title: str
    question: str


PARTS = {
    N_("I. Perceptrons"): (
        Stop("perceptron", N_("The perceptron"), N_("How does one neuron decide?")),
        Stop("learning", N_("The learning rule"), N_("Can it find the weights itself?")),
        Stop("xor", N_("XOR and layers"), N_("What can two layers do that one cannot?")),
    ),
    N_("II. Networks"): (
        Stop("activations", N_("Activations"), N_("What happens after the sum?")),
        Stop("nonlinearity", N_("Non-linearity"), N_("Why not just stack linear layers?")),
        Stop("arrays", N_("Arrays"), N_("How does one product compute a whole layer?")),
        Stop("forward", N_("The forward pass"), N_("How does a signal cross a network?")),
        Stop("softmax", N_("Softmax"), N_("How do scores become probabilities?")),
        Stop("digits", N_("Digits"), N_("Can it read my handwriting?")),
        Stop("batches", N_("Batches"), N_("How good is it, and why in batches?")),
    ),
    N_("III. Learning"): (
        Stop("loss", N_("Loss"), N_("How wrong is it?")),
        Stop("gradients", N_("Gradients"), N_("Which way is downhill?")),
        Stop("playground", N_("The playground"), N_("What does learning look like?")),
        Stop("training", N_("Training"), N_("Can I train the digit reader?")),
    ),
}

COURSE = {stop.id: stop for stops in PARTS.values() for stop in stops}


def lesson_number(lesson: str) -> int:
    return list(COURSE).index(lesson) + 1


def neighbour(lesson: str, offset: int) -> str | None:
    """The lesson that many places on, if the course goes that far."""
    order = list(COURSE)
    place = (order.index(lesson) if lesson in COURSE else -1) + offset
    return order[place] if 0 <= place < len(order) else None
