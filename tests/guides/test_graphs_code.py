import numpy as np
import pytest

from pages.graphs.passes import run_passes
from pages.graphs.questions import orange_slope
from pages.graphs.scenes import FUNCTIONS
from pages.graphs.settings import STORIES


@pytest.mark.parametrize("scene", STORIES)
def test_each_story_equals_nncore(scene):
    rng, graph = np.random.default_rng(0), STORIES[scene]
    for _ in range(40):  # small whole numbers, so that ReLU meets its corner too
        inputs = tuple(map(float, rng.integers(0, 5, len(graph.inputs))))
        passes = run_passes(graph, inputs)
        assert FUNCTIONS[scene](*inputs) == (passes.result, passes.gradient)


def test_the_learners_own_numbers_are_never_those_of_the_step_before():
    for seed in range(200):
        assert orange_slope(np.random.default_rng(seed)).settings["tax"] != 1.1
