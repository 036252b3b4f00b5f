"""The lessons. Each module or folder here defines LESSON."""

from importlib import import_module

from neuron_lab.lesson.parts import Lesson


def load_lesson(name: str) -> Lesson:
    """Imported on first need, so that the first picture does not wait for the whole course."""
    return import_module(f"pages.{name}").LESSON
