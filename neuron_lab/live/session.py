"""One tab's exchange with the server, the same over the socket and over the fallback.

The browser owns settings, work and progress. The copy here only saves sending them each time:
after a reconnection the browser opens a new session with what it has.
"""

import base64
import logging
import time
from typing import Any

import orjson
from pydantic import ValidationError

from neuron_lab.lesson.course import COURSE, HOME
from neuron_lab.lesson.language import UserError, _, use_language
from neuron_lab.lesson.links import CLASSROOM_NAMES, keep_valid, link_parts, read_link, write_link
from neuron_lab.lesson.parts import AnyState, Lesson, LessonLoader, View
from neuron_lab.lesson.state import State
from neuron_lab.live.actions import UNUSABLE, run_event
from neuron_lab.live.frame import frame_classes, frame_parts
from neuron_lab.live.messages import MAX_MESSAGE_BYTES, Event, Opening, Request
from neuron_lab.runs import presence

log = logging.getLogger(__name__)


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
        self.busy_seconds = 0.0  # what the last message cost, apart from waiting for workers

    async def answer(self, message: str) -> str:
        """The reply to one message. Raises BadMessage."""
        started = time.perf_counter()
        request = _parse(message)
        if request.open:
            self._open(request.open)
        elif not self.token:
            return orjson.dumps({"id": request.id, "reopen": True}).decode()
        presence.expect(self.token)
        state = self.state
        state.narrow, state.reduced_motion = request.narrow, request.reduced_motion
        before = state.settings, state.work, state.progress
        for event in request.events:
            started += await self._apply(event)
        with use_language(state.settings.lang, self.lesson.id):
            try:
                self._look(check_challenges=bool(request.events))
            except Exception:
                log.exception("The view of %s failed", self.lesson.id)
                self._fall_back(*before[:2])
            reply = {"id": request.id, **self._painting(), **self._owned(*before[1:])}
        self.busy_seconds = time.perf_counter() - started
        return orjson.dumps(reply, default=str).decode()

    def _open(self, opening: Opening) -> None:
        if opening.lesson not in COURSE and opening.lesson != HOME:
            raise BadMessage("no such lesson")
        self.lesson = lesson = self.load_lesson(opening.lesson)
        settings, ignored = read_link(
            lesson.settings, opening.link, lesson.scene_by_id, opening.lang
        )
        work, unread = keep_valid(lesson.work, opening.work)
        self.state = State(settings, work, opening.token, progress=opening.progress)
        self.token, self.page, self.painted = opening.token, opening.page, {}
        with use_language(settings.lang, lesson.id):
            if ignored:
                names = ", ".join(name[:20] for name in ignored[:8]) + "…" * (len(ignored) > 8)
                message = _(
                    "Ignored in the link, as unknown or out of range: {names}.", names=names
                )
                self.state.notice = message
            elif unread:
                self.state.notice = _("Part of the work saved in this browser could not be read.")

    async def _apply(self, event: Event) -> float:
        """An event happens whole or not at all. Returns the seconds that it spent waiting."""
        state = self.state
        settings, work = state.settings, state.work
        if not event.quiet:
            state.notice = ""
        with use_language(settings.lang, self.lesson.id):
            try:
                return await run_event(self.lesson, state, event)
            except UserError as user_error:
                state.notice = str(user_error)
            except Exception:
                log.exception("The action %s of %s failed", event.action, self.lesson.id)
                state.notice = _(UNUSABLE)
        state.settings, state.work = settings.model_copy(update={"playing": False}), work
        self.painted = {}  # repaint everything, to put a refused field back
        return 0.0

    def _look(self, check_challenges: bool = False) -> None:
        lesson, state = self.lesson, self.state
        self.view = lesson.scene_by_id[state.settings.scene].view(state)
        done = state.progress.get(lesson.id, {})
        for challenge in lesson.challenges if check_challenges else ():
            if challenge.scene != state.settings.scene or done.get(challenge.id):
                continue
            if challenge.solved(state):
                done = {c.id: False for c in lesson.challenges} | done | {challenge.id: True}
                state.progress = state.progress | {lesson.id: done}
                if not state.settings.cover:  # the praise would give the result away
                    state.notice = state.notice or _("Solved: {text}", text=_(challenge.text))

    def _fall_back(self, settings: Any, work: Any) -> None:
        """Show the last state that could be drawn. The work is kept even if it cannot be."""
        self.state.settings, self.state.work, self.state.notice = settings, work, _(UNUSABLE)
        try:
            self._look()
        except Exception:
            self.view = View([], _("This state cannot be drawn. Reset the settings to go on."))

    def _painting(self) -> dict[str, Any]:
        """The parts of the page, with null for each item that the browser already shows."""
        parts, changed = frame_parts(self.lesson, self.state, self.view, self.page), {}
        for name, items in parts.items():
            shown = self.painted.get(name)
            if items != shown:
                old = dict(enumerate(shown or ()))
                changed[name] = [None if old.get(i) == new else new for i, new in enumerate(items)]
        self.painted = parts
        repeat = self.view.repeat
        return {
            "parts": changed,
            "classes": frame_classes(self.lesson, self.state, self.view),
            "repeat": repeat and [repeat.action.__name__, repeat.milliseconds],
        }

    def _owned(self, old_work: Any, old_progress: Any) -> dict[str, Any]:
        """What the browser must keep, and anything that it must do."""
        state, settings = self.state, self.state.settings
        reply: dict[str, Any] = {
            "lang": settings.lang,
            "settings": "&".join(link_parts(settings).values()),
            "link": write_link(settings),
            "saved": write_link(settings, without=CLASSROOM_NAMES),
        }
        if state.work is not old_work:
            old = vars(old_work)
            names = {name for name, value in vars(state.work).items() if value is not old[name]}
            reply["work"] = state.work.model_dump(mode="json", include=names)
        if state.progress is not old_progress:
            lessons = state.progress.keys() | old_progress.keys()
            changed = (
                name for name in lessons if state.progress.get(name) != old_progress.get(name)
            )
            reply["progress"] = {name: state.progress.get(name, {}) for name in changed}
        if file := state.download:
            reply["download"] = [file.name, file.mime, base64.b64encode(file.content).decode()]
        if state.destination:
            lesson, query = state.destination
            reply["go"] = lesson, query + "&present=1" * settings.present
        state.download = state.destination = None
        return reply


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
