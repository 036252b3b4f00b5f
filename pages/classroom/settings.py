"""What the classroom page's link holds."""

from typing import Annotated

from neuron_lab.lesson.settings import Name, Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work


class ClassroomSettings(Settings):
    key: Annotated[str, Name("", transient=True)] = ""  # of a room; it leaves the address at once


Visitor = State[ClassroomSettings, Work]
