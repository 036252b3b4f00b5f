"""A teacher and a class, through the same messages as their pages."""

import re

import pytest

from neuron_lab.classroom import rooms
from neuron_lab.classroom.classwork import ANSWER, RESULTS
from neuron_lab.classroom.polls import typed_poll
from neuron_lab.live.leading import LEADING_ACTIONS
from tests.classroom.tabs import LECTURE, Tab, sheets

TAG = "<img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def server(monkeypatch):
    monkeypatch.setattr(rooms, "available", True)
    monkeypatch.setattr(rooms, "_rooms", {})


def open_room(lesson="perceptron", link="guide=4"):
    return Tab(lesson, link).do("open_room").set(board="")


def join(teacher, *names, lang="en"):
    link = f"room={teacher.settings.room}&lang={lang}"
    return [Tab("classroom", link).do("give_name", value=name) for name in names]


def desk_of(teacher):
    return Tab("classroom", f"scene=desk&room={teacher.settings.room}", browser=teacher.browser)


def bars(teacher):
    return [int(votes) for votes in re.findall(r'data-votes="(\d+)"', teacher.look().html)]


def answered(teacher):
    return int(re.search(r'data-answers="(\d+)"', teacher.look().html)[1])


def restart(*tabs):
    rooms._rooms.clear()
    for tab in tabs:
        tab.reconnect()


def test_learners_follow_until_they_are_set_free():
    teacher = open_room()
    (ann,) = join(teacher, "Ann")
    assert (ann.name, ann.settings.guide) == ("perceptron", 4)
    assert ann.do("go_to_step", step=5).settings.guide == 4
    assert "leading" in ann.notice
    teacher.go("xor", "guide=2")
    assert (ann.look().name, ann.settings.guide) == ("xor", 2)
    teacher.do("switch", what="free", on=True)
    assert ann.look().do("go_to_step", step=5).settings.guide == 5
    teacher.do("go_to_step", step=3)
    assert ann.look().settings.guide == 5
    teacher.do("switch", what="free", on=False)
    assert ann.look().settings.guide == 3


def test_a_pause_holds_every_screen_and_loses_nothing():
    teacher = open_room(link="scene=decide&b=-0.3")
    (ann,) = join(teacher, "Ann")
    assert ann.set(w1=0.9).settings.line == (0.9, 0.5, -0.3)
    teacher.do("switch", what="paused", on=True)
    assert "Please look at your teacher" in ann.look().text
    assert ann.set(w1=0.1).reload().set(w1=0.2).settings.w1 == 0.9
    teacher.do("switch", what="paused", on=False)
    assert ann.look().set(w2=0.1).settings.line == (0.9, 0.1, -0.3)


def test_a_poll_is_counted_revealed_and_asked_again():
    teacher = open_room()
    ann, bo = join(teacher, "Ann", "Bo")
    (cai,) = join(teacher, "Cai", lang="zh")
    ann.do("predict", choice=0).do("predict", choice=2)
    bo.do("predict", choice=1).do("predict", choice=1)
    cai.do("predict", choice=2)
    assert (answered(teacher), bars(teacher)) == (3, [])
    assert "data-right" not in ann.html and "choice right" not in ann.html
    teacher.do("turn", by=1)
    assert bars(teacher) == [0, 1, 2, 0] and "✓" not in teacher.text
    assert "closed" in bo.look().do("predict", choice=2).notice
    teacher.do("ask_again", poll=0).do("ask_again", poll=0)
    assert answered(teacher) == 0
    for learner in ann, bo, cai:
        learner.look().do("predict", choice=2)
    teacher.do("turn", by=1).do("turn", by=1)
    assert bars(teacher) == [0, 0, 3, 0] and "2 → 3" in teacher.text
    assert 'data-right="true"' in bo.look().html
    assert not re.search(r"\b(Ann|Bo|Cai)\b", teacher.text)
    tables = sheets(teacher.do("take_results").file[1])
    assert tables["Answers"][1:] == [
        ["Ann", 2, "3", "3"],
        ["Bo", 1, "2", "3"],
        ["Cai", 2, "3", "3"],
    ]


def test_a_calculation_is_counted_by_its_slips():
    teacher = open_room(link="guide=7")
    ann, bo = join(teacher, "Ann", "Bo")
    ann.do("calculate", value=ann.problem.answer)
    bo.do("calculate", value=999)
    teacher.do("show_stage", poll=0, stage=RESULTS)
    assert bars(teacher) == [1, 1]


def test_a_typed_question_stays_text():
    teacher = open_room(link="scene=decide")
    (ann,) = join(teacher, "=1+1 " + TAG)
    teacher.set(board="ask").do("type_question", value=f"{TAG}\n* =2+2\n{TAG}")
    teacher.do("ask_typed").do("ask_typed")
    assert TAG in ann.look().text
    ann.do("vote", poll=0, bar=0)
    teacher.do("show_stage", poll=0, stage=ANSWER)
    assert bars(teacher) == [1, 0]
    for tab in teacher, ann, desk_of(teacher):
        assert "<img" not in tab.look().html
    answers = sheets(teacher.do("take_results").file[1])["Answers"]
    assert answers == [["Student", "Correct", TAG], ["=1+1 " + TAG, 1, "=2+2"]]


@pytest.mark.parametrize("teacher_first", [True, False])
def test_a_restart_loses_no_answer_and_counts_none_twice(teacher_first):
    teacher = open_room()
    ann, bo, asleep = join(teacher, "Ann", "Bo", "Cai")
    ann.do("predict", choice=2)
    asleep.do("predict", choice=0)
    assert answered(teacher) == 2
    restart(*[teacher] * teacher_first, ann, bo)
    bo.do("predict", choice=1)
    for tab in teacher.reconnect(), ann, bo:
        tab.look()
    second_tab = Tab("classroom", f"room={teacher.settings.room}", browser=ann.browser)
    for tab in second_tab, ann.reload(), asleep.reconnect():
        tab.look()
    teacher.do("show_stage", poll=0, stage=RESULTS)
    assert bars(teacher) == [1, 1, 1, 0]
    assert 'data-learners="3"' in teacher.html
    restart(teacher)
    assert bars(teacher) == [1, 1, 1, 0]


def test_only_the_key_leads_or_reads_results():
    teacher = open_room()
    (ann,), code = join(teacher, "Ann"), teacher.settings.room
    key = teacher.state.classwork.registers[code].key
    assert key not in teacher.set(board="join").html + teacher.reply["own"] + str(ann.reply)
    before = rooms.find_room(code).register
    given = {"what": "paused", "on": True, "poll": 0, "stage": 2, "keys": [], "shown": True}
    for action in set(LEADING_ACTIONS) - {LEADING_ACTIONS[0]}:
        ann.do(action, **{k: v for k, v in given.items() if k in action.__annotations__})
        assert "download" not in ann.reply
    assert rooms.find_room(code).register == before
    assert "Ann" not in Tab("classroom", f"scene=desk&room={code}&key={'0' * 32}").text
    other_device = Tab("classroom", f"scene=desk&room={code}&key={key}")
    assert "Ann" in other_device.text and key not in other_device.reply["own"]


def test_the_desk_shows_who_is_stuck():
    teacher = open_room(link="guide=7").do("switch", what="free", on=True)
    ann, bo = (tab.go("perceptron", "guide=7") for tab in join(teacher, "Ann", "Bo"))
    ann.do("calculate", value=ann.problem.answer)
    bo.do("calculate", value=998).do("calculate", value=999)
    assert re.search(r"Bo Stuck .* Ann Ready", desk_of(teacher).text)


def test_every_line_is_on_one_plane():
    teacher = open_room(link="scene=decide&gate=xor")
    class_ = join(teacher, "Ann", "Bo", "Idle")
    class_[0].set(b=-0.25)
    class_[1].set(w1=-0.4)
    teacher.do("collect_work")
    for learner in class_:
        learner.look()
    assert 'data-items="2"' in teacher.look().html and "3 of 4" in teacher.text
    key = next(args["key"] for _kind, action, args in teacher.gestures if action == "open_work")
    assert 'data-items="1"' in teacher.do("vet_work", keys=[key], shown=False).html
    assert teacher.do("open_work", key=key).settings.b == -0.25


def test_a_drawing_is_projected_only_as_the_teacher_saw_it():
    teacher = open_room("digits", "scene=draw").do("collect_work")
    (ann,) = join(teacher, "Ann")
    ann.drag("draw", (0.55, 0.85), (0.5, 0.5), (0.45, 0.15))
    assert 'data-items="0"' in teacher.look().html
    desk = desk_of(teacher)
    shown = next(a for _kind, action, a in desk.gestures if action == "vet_work" and a["keys"])
    desk.do("vet_work", **shown)
    assert 'data-items="1"' in teacher.look().html
    assert 'data-digit="1"' in teacher.do("open_work", key=shown["keys"][0]).html
    ann.drag("draw", (0.2, 0.8), (0.6, 0.8))
    assert 'data-items="0"' in teacher.do("collect_work").html


def test_a_room_follows_a_lecture_from_a_file_without_its_notes():
    teacher = Tab("classroom").open_file(LECTURE).do("open_room")
    (ann,) = join(teacher, "Ann")
    teacher.go("perceptron", f"handout={teacher.settings.handout}&guide=1")
    assert "My own words" in ann.look().text
    assert "Whisper" in desk_of(teacher).text
    assert "Whisper" not in teacher.html + str(ann.browser.classwork)
    teacher.do("go_to_step", step=4)
    restart(ann, teacher)
    assert ann.look().name == "xor"
    ann.do("predict", choice=1)
    assert answered(teacher) == 1


def test_a_code_may_be_typed_loosely_and_a_wrong_one_says_so():
    code = open_room().settings.room
    assert Tab("classroom").do("join_room", value=f" {code[:3].lower()} {code[3:]}").settings.guide
    assert "No room with this code" in Tab("classroom").do("join_room", value="222222").text
    assert "6 letters" in Tab("classroom").do("join_room", value="22").notice


def test_rooms_and_seats_are_bounded(monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 1)
    monkeypatch.setattr(rooms, "MAX_SEATS", 2)
    teacher = open_room()
    assert "already has 1 rooms" in Tab("perceptron").do("open_room").notice
    class_ = join(teacher, "Ann", "Bo", "Cai")
    assert ["is full" in learner.text for learner in class_] == [False, False, True]


def test_results_outlast_the_room():
    teacher = open_room()
    (ann,) = join(teacher, "Ann")
    ann.do("predict", choice=2)
    code = teacher.look().do("close_room").settings.room
    assert ann.look().do("go_to_step", step=5).settings.guide == 5
    restart()
    later = Tab("classroom", browser=teacher.browser).do("take_results", code=code)
    assert sheets(later.file[1])["Answers"][1] == ["Ann", 1, "3"]


def test_the_desk_can_ask_again_and_call_the_class_back():
    teacher = open_room()
    (ann,), desk = join(teacher, "Ann"), desk_of(teacher)
    ann.do("predict", choice=0)
    desk.do("show_stage", poll=0, stage=ANSWER)
    assert teacher.look().wait().settings.b == -0.3
    desk.do("ask_again", poll=0)
    assert (teacher.look().settings.b, teacher.settings.guide_answer) == (-0.7, "")
    ann.look().do("predict", choice=2)
    assert answered(teacher) == 1
    desk.do("switch", what="free", on=True)
    teacher.look().do("go_to_step", step=7)
    desk.do("switch", what="free", on=False)
    assert "data-right" not in ann.look().do("calculate", value=9).html
    assert answered(teacher) == 1


def test_someone_who_joins_again_sees_their_own_vote():
    teacher = open_room()
    ann = join(teacher, "Ann")[0].do("predict", choice=0)
    teacher.look().do("show_stage", poll=0, stage=RESULTS)
    again = Tab("classroom", f"room={teacher.settings.room}", browser=ann.browser)
    teacher.do("show_stage", poll=0, stage=ANSWER)
    assert again.settings.guide_answer == "0" and 'data-right="false"' in again.look().html


def test_a_tab_left_open_and_homework_lead_nobody():
    teacher = open_room()
    (ann,), idle = join(teacher, "Ann"), Tab("perceptron", teacher.link, browser=teacher.browser)
    teacher.look().do("go_to_step", step=6)
    restart(teacher, idle, ann)
    idle.do("switch", what="paused", on=False)
    teacher.go("classroom", "handout=homework-1").do("give_id", value="1").do("begin")
    assert (ann.look().name, ann.settings.guide, ann.settings.handout) == ("perceptron", 6, "")
    assert "Leave your teacher's room" in ann.do("open_room").notice


def test_a_deserted_room_lets_its_learners_go(monkeypatch):
    (ann,) = join(open_room().do("switch", what="paused", on=True), "Ann")
    monkeypatch.setattr(rooms, "IDLE_SECONDS", 0)
    assert ann.look().do("go_to_step", step=5).settings.guide == 5


def test_an_edited_question_is_asked_as_it_now_stands():
    teacher = open_room(link="scene=decide").do("add_to_lecture")
    (ann,), (key,) = join(teacher, "Ann"), teacher.state.classwork.draft
    for wrong in "Seven", "Eight":
        text = f"## One\nlink: /perceptron\n### Predict\n- [x] Two\n- [ ] {wrong}"
        teacher.go("classroom", "scene=draft").do("rewrite", key=key, value=text)
        teacher.go("perceptron", "handout=draft&guide=1")
        assert wrong in ann.look().text and answered(teacher) == 0
        ann.do("predict", choice=1)


@pytest.mark.parametrize(
    ("lines", "labels", "right"),
    [
        ("a\n*b", ("a", "b"), 1),
        ("- [ ] a\n- [x] b", ("a", "b"), 1),
        ("*args\n**kwargs", ("*args", "**kwargs"), -1),
        ("-1\n＊ -2", ("-1", "-2"), 1),
    ],
)
def test_only_the_mark_of_a_typed_choice_is_taken_off(lines, labels, right):
    assert typed_poll(f"Which?\n{lines}", 0)[2:4] == (labels, right)
