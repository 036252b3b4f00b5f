"""The progress file."""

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
    _name, _number, _title, count, which = handed_in(home)[1 + list(COURSE).index("softmax")]
    assert (count, which[:3]) == ("1", "#4 ")
    assert f"4 {which[3:]}" in lesson.text
    assert ("Get NaN" in which) == (language == "en")


def test_the_numbers_follow_the_lesson_and_not_the_order_in_storage():
    browser = Browser()
    browser.progress = {"softmax": {"overflow": True, "even": False, "negative": True}}
    row = handed_in(Learner("home", browser=browser))[1 + list(COURSE).index("softmax")]
    assert [word for word in row[4].split() if word.startswith("#")] == ["#1", "#3"]
