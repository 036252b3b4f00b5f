"""Play, Back and Step, for the ball and for the backward pass alike."""

from markupsafe import Markup

from pages.gradients.settings import Learner, move, run, stages
from ui.controls import button, play_button
from ui.language import _


def toolbar(state: Learner) -> list[Markup]:
    now, last = stages(state)[:2]
    return [
        play_button(state, run),
        button(_("Back"), move, disabled=now == 0, by=-1),
        button(_("Restart") if now == last else _("Step"), move, by=1),
    ]
