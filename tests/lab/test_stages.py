import pytest

from neuron_lab.lesson.settings import Settings
from neuron_lab.lesson.stages import Stages
from neuron_lab.lesson.state import State
from neuron_lab.lesson.work import Work


class Staged(Settings):
    stage: int = 0
    glide: float = 0


def at(stage, reduced_motion=False, **settings):
    return State(Staged(stage=stage, **settings), Work(), reduced_motion=reduced_motion)


def stages(state):
    return Stages(state.settings.stage, 4, 2, lambda state, stage: state.set(stage=stage))


def place(state):
    return state.settings.stage, state.settings.glide, state.settings.playing


@pytest.mark.parametrize(("asked", "reached"), [(-1, 0), (3, 3), (4, 4), (5, 0)])
def test_going_to_a_stage_stops_there_and_wraps_round_at_the_end(asked, reached):
    state = at(2, playing=True, glide=0.5)
    stages(state).go(state, asked)
    assert place(state) == (reached, 0, False)


@pytest.mark.parametrize(("stage", "start"), [(2, 2), (4, 0)])
def test_play_carries_on_unless_it_is_at_the_end(stage, start):
    state = at(stage)
    stages(state).play(state)
    assert place(state) == (start, 0, True)


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [(0.25, (1, 0.5, True)), (0.75, (2, 0.5, True)), (1e308, (4, 0, False)), (-1, (1, 0, True))],
)
def test_time_moves_it_on_and_it_stops_at_the_last_stage(seconds, expected):
    state = at(1, playing=True)
    stages(state).tick(state, seconds)
    assert place(state) == expected


def test_a_tick_that_arrives_after_a_pause_does_nothing():
    state = at(1)
    stages(state).tick(state, 1)
    assert place(state) == (1, 0, False)
    assert stages(state).repeat(state, print) is None


def test_reduced_motion_jumps_whole_stages_at_the_same_pace():
    state = at(1, reduced_motion=True, playing=True)
    stages(state).tick(state, 0.01)
    assert place(state) == (2, 0, True)
    assert stages(state).repeat(state, print)[1] == 500
