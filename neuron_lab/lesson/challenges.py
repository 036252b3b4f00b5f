"""The one rule for what earns a challenge: the learner made it hold, by their own hand.

A challenge that a link, an example, Reset or Undo leaves solved is given. It can be earned again
once it has been seen unsolved.
"""

from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import AnyState, Challenge, Lesson


def judge(lesson: Lesson, state: AnyState) -> None:
    """Look at the scene's open challenges, on arrival and after each event."""
    for challenge in lesson.challenges:
        done, visit = state.progress.get(lesson.id, {}), state.visit
        if challenge.scene != state.settings.scene or done.get(challenge.id):
            continue
        own = visit.handled & set(challenge.by) if challenge.by else visit.handled
        if not challenge.solved(state):
            state.visit = visit._replace(given=visit.given - {challenge.id})
        elif own and state.by_hand and challenge.id not in visit.given:
            _credit(lesson, state, challenge)
        else:
            state.visit = visit._replace(given=visit.given | {challenge.id})


def _credit(lesson: Lesson, state: AnyState, challenge: Challenge) -> None:
    done = {c.id: False for c in lesson.challenges} | state.progress.get(lesson.id, {})
    state.progress = state.progress | {lesson.id: done | {challenge.id: True}}
    # Under Cover the praise would give the result away, and a guide has its own.
    if not (state.settings.cover or state.guided):
        state.notice = state.notice or _("Solved: {text}", text=_(challenge.text))
