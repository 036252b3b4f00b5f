"""What must hold for each lesson, whatever it teaches."""

import random
import re
import string
from inspect import getsourcelines

import pytest

from neuron_lab.lesson.course import COURSE, HOME
from neuron_lab.lesson.links import read_link
from neuron_lab.lesson.settings import (
    Choice,
    Choices,
    Number,
    Numbers,
    Toggle,
    declared,
    defaults,
    own_names,
)
from neuron_lab.paths import ASSETS
from pages import load_lesson
from scripts.translations import ROOMS, source_messages, stamp, translations
from tests.learner import Learner

every_page = pytest.mark.parametrize("name", [HOME, *COURSE])
every_lesson = pytest.mark.parametrize("name", COURSE)


def scenes(name):
    return list(load_lesson(name).scene_by_id)


def valid_value(kind, default, rng):
    """Often an end of the range or zero, where formulas break."""
    if isinstance(kind, Number | Numbers):
        sample = default[0] if isinstance(default, tuple) and default else default
        whole = isinstance(sample, int) or sample == ()
        ends = [kind.low, kind.high, min(max(0, kind.low), kind.high)]
        count = rng.randint(kind.fewest, kind.most) if isinstance(kind, Numbers) else 1
        values = [rng.choice([*ends, rng.uniform(kind.low, kind.high)]) for _ in range(count)]
        return ",".join(str(round(value) if whole else value) for value in values)
    if isinstance(kind, Choice):
        return rng.choice(list(kind.options))
    if isinstance(kind, Choices):
        return ",".join(rng.sample(list(kind.options), rng.randint(kind.fewest, len(kind.options))))
    return rng.choice("01") if isinstance(kind, Toggle) else rng.choice(["", "x", "1-99", "0,0"])


def handle_something(learner, rng):
    """One gesture on the page as it stands, with values as a browser could give them."""
    own = {action.__name__ for action in learner.lesson.actions} | {"play"}
    names = own_names(learner.lesson.settings)
    choices = [g for g in learner.gestures if g[1] in own or g[2].get("name") in names]
    if not choices:
        return
    action = rng.choice(sorted({g[1] for g in choices}))
    kind, action, args = rng.choice([g for g in choices if g[1] == action])
    if kind in ("drag", "hover"):
        spaces = re.findall(
            rf"data-space=\"\[([^]]*)\]\"[^>]* data-{kind}='\[\"{action}\"", learner.html
        )
        x0, x1, y0, y1 = map(float, spaces[0].split(",")[4:])
        corner = rng.choice([x0, x1]), rng.choice([y0, y1])
        learner.drag(action, (rng.uniform(x0, x1), rng.uniform(y0, y1)), corner, **args)
    elif kind == "input":
        learner.do(
            action, **args, value=rng.choice(["0", "1", "2", "-3", "0.5", "1e308", "abc", ""])
        )
    else:
        learner.do(action, **args)
        assert "could not be used" not in learner.notice, (action, args)
    learner.tick(2)


@every_page
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("narrow", [False, True])
def test_every_scene_opens_on_a_sound_picture(name, language, narrow):
    for scene in scenes(name):
        learner = Learner(name, f"lang={language}&scene={scene}", narrow=narrow)
        learner.assert_sound()
        assert learner.notice == ""
        assert bool(re.search("[一-鿿]", learner.view.summary)) == (language == "zh")


@every_lesson
def test_any_valid_settings_give_a_sound_view_and_a_link_that_restores_them(name):
    model, rng = load_lesson(name).settings, random.Random(1)
    kinds = {key: declared(model)[key] for key in own_names(model)}
    for scene in scenes(name) * 12:
        chosen = rng.sample(list(kinds), rng.randint(1, len(kinds)))
        link = "&".join(f"{k}={valid_value(kinds[k], defaults(model)[k], rng)}" for k in chosen)
        learner = Learner(name, f"scene={scene}&{link}")
        learner.assert_sound()
        restored, ignored = read_link(model, learner.link, scenes(name))
        lasting = [key for key, kind in kinds.items() if not (kind.transient or kind.private)]
        assert ignored == []
        assert all(getattr(restored, key) == getattr(learner.settings, key) for key in lasting)


@every_lesson
@pytest.mark.parametrize("bad", ["nan", "1e999", "9" * 400, "<b>x</b>"])
def test_a_bad_value_in_a_link_is_named_and_replaced_by_its_default(name, bad):
    model = load_lesson(name).settings
    for key in own_names(model):
        if declared(model)[key].label:
            learner = Learner(name, f"{key}={bad}&unheard=1")
            assert key in learner.notice
            assert "unheard" in learner.notice
            assert getattr(learner.settings, key) == defaults(model)[key]


@every_page
def test_random_gestures_break_nothing_and_survive_a_reconnection(name):
    rng = random.Random(2)
    for scene in scenes(name):
        learner = Learner(name, f"scene={scene}", token=f"{rng.getrandbits(128):032x}")
        for _ in range(25):
            handle_something(learner, rng)
            learner.assert_sound()
        settings, work = learner.settings, learner.work.model_dump()
        learner.reconnect()
        assert (learner.settings, learner.work.model_dump(), learner.notice) == (settings, work, "")


@every_lesson
def test_there_are_two_to_four_challenges_and_none_starts_solved(name):
    lesson = load_lesson(name)
    assert 2 <= len(lesson.challenges) <= 4
    assert 2 <= len(lesson.scenes) <= 5
    for challenge in lesson.challenges:
        state = Learner(name, f"scene={challenge.scene}", token="cd" * 16).state
        assert state.settings.scene == challenge.scene
        assert not challenge.solved(state), challenge.id


@every_lesson
def test_the_script_of_every_scene_runs_without_the_project(name):
    for scene in scenes(name):
        learner = Learner(name, f"scene={scene}", token="ef" * 16)
        variables = learner.run_script()
        origins = {getattr(value, "__module__", "") or "" for value in variables.values()}
        assert not [
            origin for origin in origins if origin.startswith(("nncore", "neuron_lab", "pages"))
        ]
        assert "plt" in variables


@every_lesson
def test_the_source_on_show_comes_from_nncore_or_the_lessons_maths(name):
    source = load_lesson(name).source
    assert source
    for item in source:
        assert item.__module__.startswith(("nncore.", f"pages.{name}.maths"))
        assert getsourcelines(item)


@every_page
def test_the_explanation_is_translated_and_up_to_date(name):
    chinese = (ASSETS / "zh" / f"{name}.md").read_text(encoding="utf-8")
    assert chinese.startswith(stamp(name) + "\n")
    # Markdown shows the asterisks of bold text that ends in a Chinese stop or colon.
    assert not re.search(
        r"\*\*[^*\n]+[，。：；！？）”]\*\*\w", re.sub(r"\*\*[^*\n]+\w\*\*", "", chinese)
    )


@pytest.mark.parametrize("name", [*ROOMS, HOME, *COURSE])
def test_every_message_has_a_translation_with_the_same_blanks(name):
    def blanks(text):
        return {part[1:3] for part in string.Formatter().parse(text) if part[1] is not None}

    catalogue = translations(name)
    assert set(catalogue) == set(source_messages(name))
    for english, chinese in catalogue.items():
        assert chinese, english
        assert blanks(chinese) == blanks(english), english
