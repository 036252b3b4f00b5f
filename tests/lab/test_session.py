"""Messages, links and saved work, as the server sees them."""

import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.links import read_link, write_link
from neuron_lab.live.messages import MAX_EVENTS, MAX_MESSAGE_BYTES
from neuron_lab.live.session import BadMessage, Session
from pages import load_lesson
from pages.perceptron.settings import PerceptronSettings
from tests.learner import Learner

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
OPENING = {"lesson": "perceptron", "token": "0" * 32, "page": "http://localhost/perceptron"}
SCENES = ["decide", "xor"]
any_json = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def answer(message):
    text = message if isinstance(message, str) else json.dumps(message)
    return json.loads(asyncio.run(Session(load_lesson).answer(text)))


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[]",
        "[" * 100_000,
        {"id": -1},
        {"id": 1, "extra": 1},
        {"id": 1, "open": OPENING | {"lesson": "os"}},
        {"id": 1, "open": OPENING | {"lesson": "perceptron.settings"}},
        {"id": 1, "open": OPENING | {"page": "javascript:alert(1)"}},
        {"id": 1, "open": OPENING, "events": [{"action": "play"}] * (MAX_EVENTS + 1)},
    ],
    ids=range(9),
)
def test_a_malformed_message_is_refused(message):
    with pytest.raises(BadMessage):
        answer(message)


def test_the_size_limit_from_both_sides():
    message = json.dumps({"id": 7, "open": OPENING})
    assert answer(message.ljust(MAX_MESSAGE_BYTES))["id"] == 7
    with pytest.raises(BadMessage, match="1 MB"):
        answer(message.ljust(MAX_MESSAGE_BYTES + 1))


def test_a_server_that_has_forgotten_the_tab_asks_for_its_state():
    assert answer({"id": 3, "events": [{"action": "play"}]}) == {"id": 3, "reopen": True}


@seeded
@given(
    st.sampled_from(["set", "turn", "restrict", "upload", "move_line", "load_preset", "nothing"]),
    st.dictionaries(
        st.sampled_from(["name", "value", "x", "y", "phase", "by", "key", "ticket"]),
        any_json | st.sampled_from(["w1", "scene", "lang", "hide", "move"]),
    ),
)
def test_any_event_leaves_a_sound_page(action, args):
    learner = Learner("perceptron").do(action, **args)
    assert "boundary-handle" in learner.html or "There is no line" in learner.text
    assert abs(learner.settings.b) <= 100


@seeded
@given(st.text() | st.from_regex(r"((w1|b|gate|lang|scene|hide|knob)=[\w.,%-]{0,8}&){1,4}"))
def test_any_link_gives_settings_that_it_can_write_back(query):
    chosen, _ignored = read_link(PerceptronSettings, query, SCENES)
    again, ignored = read_link(PerceptronSettings, write_link(chosen), SCENES)
    assert ignored == []
    assert (again.line, again.gate, again.hide) == (chosen.line, chosen.gate, chosen.hide)


@pytest.mark.parametrize(
    ("query", "b", "ignored"),
    [("b=100", 100, []), ("b=100.01", -0.7, ["b"]), ("b=−1", -1, []), ("b=", -0.7, ["b"])],
)
def test_link_values_at_and_past_their_bounds(query, b, ignored):
    chosen, names = read_link(PerceptronSettings, query, SCENES)
    assert (chosen.b, names) == (b, ignored)


def test_letter_case_and_regions_do_not_spoil_a_link():
    chosen, ignored = read_link(PerceptronSettings, "gate=NAND&lang=zh-CN&embed=true", SCENES)
    assert (chosen.gate, chosen.lang, ignored) == ("nand", "zh", [])


def test_a_link_stays_text():
    learner = Learner("perceptron", "<img src>=1&sharing=1")
    assert "<img src>" in learner.notice
    assert "<img src>" not in learner.html
    assert "<iframe" not in learner.html


def test_only_what_changed_is_sent_again():
    parts = Learner("perceptron").set(row=1).reply["parts"]
    assert "head" not in parts
    assert "controls" not in parts
    assert "0.5\xa0×\xa00 + 0.5\xa0×\xa01" in parts["working"][0]
    assert parts["working"][1] is None


def test_spoilt_storage_does_not_lock_the_browser_out():
    stored = {"progress": {"xor": 5}, "work": {"name": "Li", "x": 1}}
    opening = OPENING | {"lesson": "home", "visit": {"handled": 5}}
    page = json.dumps(answer({"id": 1, "open": opening, **stored})["parts"])
    assert 'value=\\"Li\\"' in page
    assert "could not be read" in page


def test_a_name_stays_text_in_the_file_to_hand_in():
    import base64

    learner = Learner("home").do("sign", value='=cmd("x")').do("hand_in")
    rows = base64.b64decode(learner.reply["download"][2]).decode("utf-8-sig").splitlines()
    assert rows[1] == '"\'=cmd(""x"")",1,"The perceptron",0,"",0'
    assert len(rows) == 1 + len(COURSE)
