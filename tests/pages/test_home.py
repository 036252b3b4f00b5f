"""The home page: the way back in, the glossary, and the progress file."""

import base64
import csv
import io

import pytest

from neuron_lab.lesson.course import COURSE
from tests.learner import Browser, Learner


def handed_in(home):
    content = base64.b64decode(home.do("hand_in").reply["download"][2])
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_file_gives_the_number_and_words_of_a_challenge_solved_in_another_tab(language):
    home = Learner("home", f"lang={language}")
    lesson = Learner("softmax", f"scene=overflow&lang={language}", browser=home.browser)
    assert lesson.set(shift=-900).solved == {"underflow"}
    _name, _number, _title, count, which, _steps = handed_in(home)[
        1 + list(COURSE).index("softmax")
    ]
    assert (count, which[:3]) == ("1", "#4 ")
    assert f"4 {which[3:]}" in lesson.text
    assert ("Get NaN" in which) == (language == "en")


def test_the_numbers_follow_the_lesson_and_not_the_order_in_storage():
    browser = Browser()
    browser.progress = {"softmax": {"overflow": True, "even": False, "negative": True}}
    row = handed_in(Learner("home", browser=browser))[1 + list(COURSE).index("softmax")]
    assert [word for word in row[4].split() if word.startswith("#")] == ["#1", "#3"]


def test_it_continues_where_the_learner_stopped_and_counts_the_steps_done():
    home = Learner("home")
    assert 'data-go="perceptron" data-query="guide=1">Start with' in home.html
    lesson = Learner("perceptron", "guide=1", browser=home.browser).set(row=3)
    lesson.do("go_to_step", step=2).do("go_to_step", step=3)
    assert 'data-query="guide=3">Continue: The perceptron, step 3' in home.reconnect().html
    assert "2 of 12 steps done" in home.html
    assert handed_in(home)[1][5] == "2"
    lesson.do("go_to_step", step=12)
    assert 'data-go="learning" data-query="guide=1">Continue' in home.reconnect().html


def test_the_glossary_has_each_term_in_both_languages():
    text = Learner("home").set(glossary="all").text
    assert "decision boundary The line or curve" in text
    assert "决策边界" in text
