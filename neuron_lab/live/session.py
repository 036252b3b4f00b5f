"""One tab's exchange with the server, the same over the socket and over the fallback.

The browser owns settings, work and progress. The copy here only saves sending them each time:
after a reconnection the browser opens a new session with what it has.
"""

import base64
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from pydantic import BaseModel, ValidationError

from neuron_lab.classroom import rooms
from neuron_lab.classroom.members import news_of, own_register, room_of
from neuron_lab.guide.position import follow_guide
from neuron_lab.lesson.challenges import judge
from neuron_lab.lesson.course import CLASSROOM, PAGES, with_moved_challenges
from neuron_lab.lesson.language import UserError, _, use_language
from neuron_lab.lesson.links import link_parts, public_link, read_link, write_link
from neuron_lab.lesson.parts import AnyState, Lesson, LessonLoader, View
from neuron_lab.lesson.settings import Settings
from neuron_lab.lesson.state import State
from neuron_lab.lesson.visit import Visit
from neuron_lab.lesson.work import Items, differences, with_items
from neuron_lab.live.actions import run_event
from neuron_lab.live.arrival import arrive
from neuron_lab.live.attending import enter, has_news, note_vote, report
from neuron_lab.live.dispatch import UNUSABLE
from neuron_lab.live.frame import frame_classes, frame_parts
from neuron_lab.live.guide_panel import narrowed
from neuron_lab.live.guiding import check_numbers, gliding
from neuron_lab.live.handout_work import find_handout, keep_answer
from neuron_lab.live.leading import keep_class_with
from neuron_lab.live.messages import MAX_MESSAGE_BYTES, Event, Opening, Request
from neuron_lab.live.undo import Recorder, Snapshot, changed_settings, saved_link, snapshot
from neuron_lab.runs import presence

log = logging.getLogger(__name__)

UNPAINTED: dict[str, Any] = {"parts": {}, "classes": "live", "repeat": None}
PLACE = "room", "handout", "scene", "guide", "exercise"
FOLLOW_ROOM = Event.model_construct(action="follow_room", args={}, quiet=True, gesture=0)


class BadMessage(ValueError):
    """Not something that our own page would send."""


class Session:
    lesson: Lesson
    state: AnyState
    view: View

    def __init__(self, load_lesson: LessonLoader) -> None:
        self.load_lesson = load_lesson
        self.token = ""
        self.page = ""
        self.painted: dict[str, list[str]] = {}
        self.recorder, self.bell = Recorder(), rooms.Bell()
        self._ahead: Items | None = None
        self.running_since = math.inf  # when the events in hand began
        self.busy_seconds = 0.0  # what the last message cost, apart from waiting for workers

    async def answer(self, message: str) -> str:
        """The reply to one message. Raises BadMessage."""
        started = time.perf_counter()
        request = _parse(message)
        if request.ahead:
            self._ahead = request.classwork
        if request.open:
            self._open(request.open)
        elif request.ahead or not self.token:
            return orjson.dumps({"id": request.id, "reopen": True}).decode()
        presence.expect(self.token)
        state = self.state
        state.narrow, state.reduced_motion = request.narrow, request.reduced_motion
        visit = None if request.open else state.visit
        migration = self._follow(request)
        before, course = snapshot(state), state.course
        self.running_since = started
        started += await self._run(request)
        self.running_since = math.inf
        with use_language(state.settings.lang, self.lesson.id):
            is_leaving = state.destination and state.visit.heard.led  # with the whole class
            painting = UNPAINTED if is_leaving else self._painting(before, request)
        reply = {"id": request.id, **painting, **self._owned(before, visit, migration)}
        if state.course != course:
            reply["course"] = state.course._asdict()
        self.busy_seconds = time.perf_counter() - started
        return orjson.dumps(reply, default=_as_json).decode()

    async def _run(self, request: Request) -> float:
        """The request's events, and those that its room calls for. Returns the seconds spent waiting."""
        lesson, state, events = self.lesson, self.state, request.events
        with use_language(state.settings.lang, lesson.id), self._noticing():
            find_handout(state)
            enter(state)
        room, is_teacher = room_of(state), bool(own_register(state))
        if request.open:
            first = arrive(lesson, state, request.open.link)
            is_led = room and news_of(room, is_teacher).led
            events = events if is_led else (first or [FOLLOW_ROOM] * is_teacher) + events
        waited, has_arrived = 0.0, bool(request.open and not request.open.again)
        for event in events:
            waited += await self._apply(event, has_arrived)
            if is_teacher and has_news(lesson, state):  # before the clicker's next press
                waited += await self._apply(FOLLOW_ROOM)
        return waited + (await self._apply(FOLLOW_ROOM) if has_news(lesson, state) else 0)

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.state.notice = str(error)

    def _open(self, opening: Opening) -> None:
        if opening.lesson not in PAGES:
            raise BadMessage("no such lesson")
        self.lesson = lesson = self.load_lesson(opening.lesson)
        scenes = lesson.link_scenes
        settings, ignored = read_link(lesson.settings, opening.link, scenes, opening.lang)
        visit = opening.visit or Visit(origin=opening.link)
        self.state = State(settings, lesson.work(), opening.token, visit=visit)
        self.state.load_lesson = self.load_lesson
        self.token, self.page, self.painted = opening.token, opening.page, {}
        self.recorder = Recorder()
        if opening.replaces:
            earlier = read_link(lesson.settings, opening.replaces, scenes)[0]
            if changed_settings(earlier, lesson.settings()):
                self.recorder.record(
                    -1, snapshot(self.state)._replace(settings=earlier), self.state
                )
        if ignored:
            names = ", ".join(name[:20] for name in ignored[:8]) + "…" * (len(ignored) > 8)
            with use_language(settings.lang, lesson.id):
                self.state.notice = _(
                    "Ignored in the link, as unknown or out of range: {names}.", names=names
                )

    def _follow(self, request: Request) -> Items:
        """Take what is in the browser's storage: all of it on opening, then other tabs' changes."""
        state = self.state
        if request.progress is not None:
            state.progress = with_moved_challenges(request.progress)
        state.course = request.course or state.course
        if shared := request.classwork or (request.open and self._ahead):
            state.classwork, self._ahead = with_items(state.classwork, shared)[0], None
        if not (request.open or request.work):
            return {}
        migration = self.lesson.work.migration(request.work)
        state.work, unread = with_items(state.work, request.work | migration)
        state.by_hand = True
        with use_language(state.settings.lang, self.lesson.id):
            if unread and not state.notice:
                state.notice = _("Part of the work saved in this browser could not be read.")
            try:
                self.lesson.reconcile(state, None if request.open else state.settings)
                judge(self.lesson, state)
            except Exception:
                log.exception("The stored work of %s could not be used", self.lesson.id)
        return migration

    async def _apply(self, event: Event, has_arrived: bool = False) -> float:
        """An event happens whole or not at all. Returns the seconds that it spent waiting."""
        state = self.state
        before, visit, lesson = snapshot(state), state.visit, self.lesson
        settings, state.by_hand = before.settings, True
        if not event.quiet:
            state.notice = ""
        with use_language(settings.lang, lesson.id):
            try:
                waited = await run_event(lesson, state, event)
                check_numbers(lesson, state, settings)
                self._note_handling(event, before)
                lesson.reconcile(state, settings)
                judge(lesson, state)
                find_handout(state)
                follow_guide(lesson, state)
                keep_answer(lesson, state, event.action)
                if state.settings.room:
                    self._tell_room(event, settings, has_arrived)
                return waited
            except UserError as error:
                state.notice = str(error)
            except Exception:
                log.exception("The action %s of %s failed", event.action, self.lesson.id)
                state.notice = _(UNUSABLE)
        state.settings = settings.model_copy(update={"playing": False})
        state.work, state.classwork, state.visit = before.work, before.classwork, visit
        self.painted = {}  # repaint everything, to put a refused field back
        return 0.0

    def _tell_room(self, event: Event, before: Settings, has_arrived: bool) -> None:
        lesson, state = self.lesson, self.state
        if event is not FOLLOW_ROOM:
            note_vote(lesson, state, before.guide_answer)
        moved = any(getattr(before, name) != getattr(state.settings, name) for name in PLACE)
        keep_class_with(lesson, state, moved or has_arrived)

    def _note_handling(self, event: Event, before: Snapshot) -> None:
        state = self.state
        if event.gesture:
            names = self.recorder.record(event.gesture, before, state)
            names |= {event.action} & self.lesson.action_by_name.keys()
        else:  # pointing is done by hand too, but is not worth a step of Undo
            ticks = "dt" in event.args
            names = set() if ticks else changed_settings(before.settings, state.settings)
        if state.by_hand and not names <= state.visit.handled:
            state.visit = state.visit._replace(handled=state.visit.handled | names)

    def _look(self) -> None:
        find_handout(self.state)
        follow_guide(self.lesson, self.state)
        self.view = self.lesson.scene_by_id[self.state.settings.scene].view(self.state)

    def _fall_back(self, settings: Any, work: Any) -> None:
        """Show the last state that could be drawn. The work is kept even if it cannot be."""
        self.state.settings, self.state.work, self.state.notice = settings, work, _(UNUSABLE)
        try:
            self._look()
        except Exception:
            self.view = View([], _("This state cannot be drawn. Reset the settings to go on."))

    def _painting(self, before: Snapshot, request: Request) -> dict[str, Any]:
        """The parts of the page, with null for each item that the browser already shows."""
        try:
            self._look()
        except Exception:
            log.exception("The view of %s failed", self.lesson.id)
            self._fall_back(before.settings, before.work)
        phases = [event.args.get("phase") for event in request.events[-1:]]
        with self._noticing():
            report(self.lesson, self.state, self.bell, phases in (["start"], ["move"]))
        view = narrowed(self.view, self.state) if self.state.guided else self.view
        parts, changed = frame_parts(self.lesson, self.state, view, self.page), {}
        for name, items in parts.items():
            shown = self.painted.get(name)
            if items != shown:
                old = dict(enumerate(shown or ()))
                changed[name] = [None if old.get(i) == new else new for i, new in enumerate(items)]
        self.painted = parts
        repeat = gliding(self.state) or self.view.repeat
        return {
            "parts": changed,
            "classes": frame_classes(self.lesson, self.state, view),
            "repeat": repeat and [repeat.action.__name__, repeat.milliseconds],
        }

    def _owned(self, before: Snapshot, visit: Visit | None, migration: Items) -> dict[str, Any]:
        """What the browser must keep, given what it has, and anything that it must do."""
        state, settings, (_old, work, classwork, progress) = self.state, self.state.settings, before
        reply: dict[str, Any] = {
            "lang": settings.lang,
            "settings": "&".join(link_parts(settings).values()),
            "link": public_link(settings),
            "own": write_link(settings),
            "saved": "" if settings.handout else saved_link(settings),
            "room": settings.room and [settings.room, rooms.REPLICA],
        }
        if items := differences(classwork, state.classwork):
            reply["classwork"] = items
        if items := migration | differences(work, state.work):
            reply["work"] = items
        if state.progress is not progress:
            now = state.progress
            reply["progress"] = {
                n: now.get(n) for n in now | progress if now.get(n) != progress.get(n)
            }
        if state.visit != visit:
            reply["visit"] = state.visit._asdict()
        if self.recorder.steps:
            reply["undo"], self.recorder.steps = self.recorder.steps, []
        if file := state.download:
            reply["download"] = [file.name, file.mime, base64.b64encode(file.content).decode()]
        if state.destination:
            lesson, query = state.destination
            presenting = settings.present and lesson != CLASSROOM
            reply["go"] = (
                lesson,
                query + "&guide=0" * ("scene=" in query) + "&present=1" * presenting,
            )
        state.download = state.destination = None
        return reply


def _as_json(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    return list(value) if isinstance(value, tuple | frozenset) else str(value)


def _parse(message: str) -> Request:
    if (
        len(message) > MAX_MESSAGE_BYTES
        or len(message.encode(errors="replace")) > MAX_MESSAGE_BYTES
    ):
        raise BadMessage("larger than 1 MB")
    try:
        return Request.model_validate_json(message)
    except ValidationError as error:
        raise BadMessage("malformed") from error
