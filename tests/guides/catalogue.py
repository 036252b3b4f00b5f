"""The guides under test. Each has a module here, named for its lesson, with two things in it.

GESTURES maps the number of each step that has a Do question to a function that solves it by hand.
FACTS() maps a step's number to the values, computed by nncore, that its words quote and its
picture does not show.
"""

from importlib import import_module

from neuron_lab.guide.loading import guide_of
from neuron_lab.lesson.course import COURSE
from neuron_lab.paths import ASSETS
from pages import load_lesson

GUIDED = [name for name in COURSE if (ASSETS / "en" / "guides" / f"{name}.md").exists()]


def steps_of(name, language="en"):
    return guide_of(load_lesson(name), language)


def questions(name, kind):
    numbered = enumerate(steps_of(name), start=1)
    return [
        (n, step.question) for n, step in numbered if step.question and step.question.kind == kind
    ]


def answers_of(name):
    return import_module(f"tests.guides.{name}")
