"""What the classroom page's link holds."""

from typing import Annotated

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.settings import Name, Settings, Toggle
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work


class ClassroomSettings(Settings):
    key: Annotated[str, Name("", transient=True)] = ""  # of a room; it leaves the address at once
    # Off at first, since the outline may be on the projector.
    notes: Annotated[bool, Toggle(N_("Show the notes"), transient=True)] = False


Visitor = State[ClassroomSettings, Work]
