"""The classroom page: rooms, lectures and homework."""

from pathlib import Path

from neuron_lab.lesson.course import CLASSROOM
from neuron_lab.lesson.parts import Lesson, Scene
from pages.classroom import cover, desk, drafting, shelf
from pages.classroom.settings import ClassroomSettings

LESSON = Lesson(
    CLASSROOM,
    ClassroomSettings,
    scenes=[
        Scene("shelf", "", "", cover.cover),
        Scene("draft", "", "", drafting.drafting),
        Scene("desk", "", "", desk.desk),
    ],
    actions=[
        *(shelf.choose, shelf.forget_room, desk.look),
        *(cover.give_id, cover.begin, cover.hand_in, cover.forget_answers),
        *(cover.save_handout, cover.remove_handout, cover.put_back),
        *(drafting.retitle, drafting.set_kind, drafting.rewrite, drafting.add_question),
        *(drafting.move, drafting.remove, drafting.empty_draft, drafting.edit_copy),
        drafting.save_draft,
    ],
    uploads=[shelf.UPLOAD],
    reconcile=desk.take_key,
    style=(Path(__file__).parent / "classroom.css").read_text(encoding="utf-8"),
)
