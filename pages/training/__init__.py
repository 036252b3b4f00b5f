"""Lesson 14. Can I train the digit reader?"""

from ui.draw import svg
from ui.language import N_, _
from ui.lesson import Lesson, Scene, View
from ui.settings import Settings

LESSON = Lesson(
    "training",
    Settings,
    scenes=[
        Scene(
            "train",
            N_("Train"),
            N_("Press Play."),
            lambda _state: View([svg.panel(400, 400, label=_("Train"))], _("Train")),
        )
    ],
)
