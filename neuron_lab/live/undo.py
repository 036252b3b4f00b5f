"""Undo steps. The browser keeps them; here each gesture's step is made, and taken back."""

from typing import Any, NamedTuple

from neuron_lab.classroom.classwork import UNDOABLE, Classwork
from neuron_lab.lesson.links import CLASSROOM_NAMES, read_link, write_link
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.lesson.settings import Settings, declared, own_names
from neuron_lab.lesson.state import Progress
from neuron_lab.lesson.visit import Link
from neuron_lab.lesson.work import Items, Work, differences, with_items

CLASSWORK = "classwork:"  # marks such an item among a step's work


class Snapshot(NamedTuple):
    """What the browser owns, as it was before an event."""

    settings: Settings
    work: Work
    classwork: Classwork
    progress: Progress


def snapshot(state: AnyState) -> Snapshot:
    return Snapshot(state.settings, state.work, state.classwork, state.progress)


class Recorder:
    """A gesture may take many events. Its step holds each thing as it was before the first."""

    def __init__(self) -> None:
        self.steps: list[dict[str, Any]] = []  # parts of steps, not yet sent
        self._gesture, self._recorded = 0, set[str]()

    def record(self, gesture: int, before: Snapshot, now: AnyState) -> set[str]:
        """Note what the event changed, and return the names of those settings and fields."""
        settings, work, classwork, progress = before
        names, items = changed_settings(settings, now.settings), differences(now.work, work)
        for name, value in differences(now.classwork, classwork).items():
            if name.partition("/")[0] in UNDOABLE:
                items[CLASSWORK + name] = value
        forgotten = {name: marks for name, marks in progress.items() if name not in now.progress}
        lasting = any(not declared(type(settings))[name].transient for name in names)
        unrecorded = items.keys() - self._recorded if gesture == self._gesture else items.keys()
        if unrecorded or forgotten or (lasting and gesture != self._gesture):
            step = {"work": {name: items[name] for name in unrecorded}, "progress": forgotten}
            self.steps.append({"gesture": gesture, "link": saved_link(settings), **step})
            self._recorded = {*items, *(self._recorded if gesture == self._gesture else ())}
            self._gesture = gesture
        return names | {item.partition("/")[0] for item in items if CLASSWORK not in item}


def saved_link(settings: Settings) -> str:
    return write_link(settings, without=CLASSROOM_NAMES)


def changed_settings(old: Settings, new: Settings) -> set[str]:
    """Of the lesson's own."""
    before, after = vars(old), vars(new)
    return {name for name in own_names(type(old)) if before[name] != after[name]}


def restore(state: AnyState, lesson: Lesson, link: Link, work: Items, progress: Progress) -> None:
    """Undo and Redo. The scene comes back too, so that the learner sees what changed."""
    before, kinds = state.settings, declared(lesson.settings)
    earlier = read_link(lesson.settings, link, lesson.link_scenes)[0]
    names = [
        "scene",
        "guide",
        "handout",
        "exercise",
        "guide_answer",
        "guide_help",
        "guide_seed",
        *(name for name in own_names(lesson.settings) if not kinds[name].transient),
    ]
    state.set_unlocked(playing=False, **{name: getattr(earlier, name) for name in names})
    state.work = with_items(state.work, work)[0]
    shared = {
        name.removeprefix(CLASSWORK): value for name, value in work.items() if CLASSWORK in name
    }
    state.classwork = with_items(state.classwork, shared)[0]
    for name, marks in progress.items():
        solved = {id: True for id, done in state.progress.get(name, {}).items() if done}
        state.progress = state.progress | {name: marks | solved}
    handled = state.visit.handled - changed_settings(before, state.settings)
    state.by_hand, state.visit = False, state.visit._replace(handled=handled)
