"""Playing through numbered stages. The transient setting `glide` is the way to the next one."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from neuron_lab.lesson.controls import button, play_button
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Action, AnyState, Repeat, Stepper


class Stages(NamedTuple):
    """Stages 0 to `last`, of which `now` is on show. `show(state, stage)` goes to another."""

    now: int
    last: int
    per_second: float
    show: Callable[[AnyState, int], None]

    def go(self, state: AnyState, stage: int) -> None:
        """Stop at a stage. One past the end is the start again."""
        self.show(state, 0 if stage > self.last else max(stage, 0))
        state.set(playing=False, glide=0)

    @property
    def stepper(self) -> Stepper:
        return Stepper(self.now, self.last, self.go)

    def play(self, state: AnyState) -> None:
        if not state.settings.playing and self.now >= self.last:
            self.go(state, 0)
        state.set(playing=not state.settings.playing)

    def tick(self, state: AnyState, seconds: float) -> None:
        if not state.settings.playing:
            return
        moved = (
            1 if state.reduced_motion else state.settings.glide + max(seconds, 0) * self.per_second
        )
        stage = int(min(self.now + moved, self.last))
        if stage != self.now:
            self.show(state, stage)
        state.set(playing=stage < self.last, glide=moved % 1 if stage < self.last else 0)

    def toolbar(self, state: AnyState, play: Action, step: Action) -> list[Markup]:
        """Play, Step back and Step. The action `step` gets `by`: −1 or 1."""
        return [
            play_button(state, play),
            button(_("Step back"), step, disabled=self.now == 0, by=-1),
            button(_("Restart") if self.now == self.last else _("Step"), step, by=1),
        ]

    def repeat(self, state: AnyState, tick: Action) -> Repeat | None:
        interval = 1000 / self.per_second if state.reduced_motion else 16
        return Repeat(tick, interval) if state.settings.playing else None
