"""A teacher's link holds in every lesson: each setting is locked, then hidden, and the page is used."""

import html
import json
import random
import re
import secrets
from typing import NamedTuple

import pytest

from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.settings import declared, defaults, own_names
from neuron_lab.live.undo import changed_settings
from pages import load_lesson
from tests.learner import GESTURE, Learner
from tests.pages.test_every_lesson import scenes, valid_value

ELEMENT = re.compile(r"<(\w+)[^<>]* data-(?:click|point|input|drag|hover)='[^<>]*>")
REFUSAL = re.compile("is locked by this link|which the link fixes")

every_lesson = pytest.mark.parametrize("lesson", COURSE)


class Target(NamedTuple):
    """Something on the page that can be handled."""

    tag: str
    source: str
    kind: str
    action: str
    args: dict

    @property
    def family(self):
        """The cells of a grid, or the options of a choice, are tried once between them."""
        telling = {k: v for k, v in self.args.items() if isinstance(v, str) or v in (0, 1, 2, 3)}
        return self.kind, self.action, str(telling | {"value": None})

    @property
    def shows(self):
        """The style sheet hides only buttons and fields that are marked, and no shape."""
        return " data-hidden" not in self.source or self.tag not in ("button", "input", "select")


def labelled(lesson):
    model = load_lesson(lesson).settings
    return [name for name in own_names(model) if declared(model)[name].label]


def targets(learner):
    own, names = {*learner.lesson.action_by_name, "play"}, own_names(learner.lesson.settings)
    for element in ELEMENT.finditer(learner.html):
        for kind, call in GESTURE.findall(element[0]):
            action, args = json.loads(html.unescape(call))
            if action in own or (action == "set" and args["name"] in names):
                yield Target(element[1], element[0], kind, action, args)


def handle(learner, target, rng):
    """Yields after each event that a browser would send for the gesture."""
    model, args = learner.lesson.settings, target.args
    if target.kind in ("drag", "hover"):
        x0, x1, y0, y1 = json.loads(re.search(r'data-space="(.*?)"', target.source)[1])[4:]
        for phase in ("start", "move", "end"):
            x, y = rng.uniform(x0, x1), rng.uniform(y0, y1)
            yield learner.do(target.action, **args, x=x, y=y, phase=phase, points=[[x, y]])
    elif target.kind == "input":
        name, value = args.get("name"), "1"
        if target.tag == "select":
            menu = learner.html.partition(target.source)[2].partition("</select>")[0]
            value = html.unescape(rng.choice(re.findall(r'value="(.*?)"', menu)))
        elif name in model.model_fields:
            value = valid_value(declared(model)[name], defaults(model)[name], rng)
        yield learner.do(target.action, **args, value=value)
    else:
        yield learner.do(target.action, **args)
    if learner.settings.playing:
        yield learner.tick()
        learner.set(playing=False)


def tour(learner, name, drags):
    """Use each family of targets once, with those that appear on the way.

    Yields each target, with the settings that it started from, after each of its events.
    """
    rng, scene, tried = random.Random(3), learner.settings.scene, set()

    def wanted(target):
        # A plain field for another setting can neither touch this one nor bring out a control.
        is_field = target.action == "set" and re.search('type="(text|range)"', target.source)
        if is_field and target.args["name"] != name:
            return False
        return target.shows and (drags or target.kind != "drag")

    while fresh := [t for t in targets(learner) if t.family not in tried and wanted(t)]:
        target, before = rng.choice(fresh), learner.settings
        tried.add(target.family)
        for _ in handle(learner, target, rng):
            yield target, before
        if learner.settings.scene != scene:
            learner.set(scene=scene)


def opened(lesson, mode):
    for name in labelled(lesson):
        for scene in scenes(lesson):
            yield name, Learner(lesson, f"scene={scene}&{mode}={name}", token=secrets.token_hex(16))


@every_lesson
def test_a_locked_setting_never_changes_and_whatever_its_lock_refuses_looks_locked(lesson):
    unmarked, refusals = set(), 0
    for name, learner in opened(lesson, "lock"):
        value = getattr(learner.settings, name)
        for target, _before in tour(learner, name, drags=True):
            assert getattr(learner.settings, name) == value, (name, target)
            if REFUSAL.search(learner.notice):
                refusals += 1
                if " data-locked" not in target.source:
                    unmarked.add((name, target.action))
        if learner.browser.stacks["undo"]:
            assert getattr(learner.undo().settings, name) == value
        assert getattr(learner.do("reset").settings, name) == value
    assert refusals
    assert not unmarked, str(sorted(unmarked))


@every_lesson
def test_no_control_of_a_hidden_setting_shows(lesson):
    showing = set()
    for name, learner in opened(lesson, "hide"):
        assert f'data-setting="{name}"' not in learner.html
        for target, before in tour(learner, name, drags=False):
            alone = target.kind == "input" and changed_settings(before, learner.settings) == {name}
            if target.args.get("name") == name or (alone and "name" not in target.args):
                showing.add((name, target.action, target.tag))
    assert not showing, str(sorted(showing))
