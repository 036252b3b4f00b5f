"""Links, remembered settings and progress, as the first release of /gradients wrote them."""

import html
import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from neuron_lab.lesson.links import read_link
from pages import load_lesson
from pages.gradients.settings import MOVED_SETTINGS
from tests.learner import Browser, Learner

RELEASED = json.loads((Path(__file__).parent / "released/gradients.json").read_text("utf-8"))


def followed(link):
    learner = Learner("gradients", link)
    assert learner.notice == ""
    return Learner(*learner.reply["go"]) if "go" in learner.reply else learner


@pytest.mark.parametrize("kind", ["link", "saved"])
@pytest.mark.parametrize("visit", RELEASED["visits"])
def test_it_opens_the_same_scene_with_the_same_result_locks_and_language(visit, kind):
    learner, values = followed(visit[kind]), dict(parse_qsl(visit[kind]))
    settings = learner.settings
    assert (learner.notice, settings.guide) == ("", 0)
    assert settings.scene == values.get("scene", "descent")
    assert learner.view.summary == visit["summary"]
    for name in "lock", "hide":
        assert getattr(settings, name) == values.get(name, "")
    assert (settings.cover, settings.present) == ("cover" in values, "present" in values)


def test_a_lock_still_holds_after_the_move():
    learner = followed(RELEASED["visits"][0]["link"])
    assert learner.set(x="1, 1").settings.x == (2, -1)


def test_a_network_that_was_left_behind_another_scene_can_still_be_opened():
    saved = RELEASED["visits"][1]["saved"]
    learner = Learner("gradients", Learner("gradients", saved).set(rate=0.2).reply["saved"])
    query = re.search(r'data-go="backprop" data-query="(scene[^"]*)"', learner.html)[1]
    opened, values = Learner("backprop", html.unescape(query)), dict(parse_qsl(saved))
    old = "&".join(f"{name}={values[name]}" for name in MOVED_SETTINGS & values.keys())
    wanted = read_link(load_lesson("backprop").settings, old, ["backward"])[0]
    assert opened.notice == ""
    assert opened.settings.example == wanted.example != type(wanted)().example


def test_solved_challenges_follow_their_scenes():
    browser = Browser()
    browser.progress = RELEASED["progress"]
    progress = Learner("backprop", browser=browser).state.progress
    solved = {(lesson, id) for lesson in progress for id, done in progress[lesson].items() if done}
    assert solved == {("gradients", "one"), ("backprop", "learn"), ("backprop", "agree")}


def test_a_first_visit_starts_with_one_weight():
    assert Learner("gradients", "lang=en").settings.scene == "slope"
