"""A learner without a browser: it talks to a lesson through the same messages as the page."""

import asyncio
import html
import json
import re
import tempfile
import time
from contextlib import chdir
from itertools import count
from pathlib import Path
from unittest import mock

from neuron_lab.lesson.scripts import standalone
from neuron_lab.live.session import Session
from neuron_lab.live.uploads import find_upload, hand_over, read_upload
from pages import load_lesson

GESTURE = re.compile(r"data-(click|point|input|drag|hover)='([^']*)'")
GESTURES, FOLDERS = count(1), ("work", "classwork")
SYMBOL = re.compile(r"<var>(.)<var><sup>(.*?)</sup><sub>(.*?)</sub></var></var>")
BROKEN = re.compile(r"\b(nan|inf|None)\b|np\.float|Markup\(")


class Browser:
    """What all tabs share."""

    def __init__(self, work=None):
        self.work, self.classwork, self.progress = dict(work or {}), {}, {}
        self.course = {"explore": True}  # tests of guides open them by their link
        self.stacks = {"undo": [], "redo": []}


class Learner:
    """One tab. Give two the same `browser`, and they share its storage."""

    def __init__(
        self,
        lesson,
        link="",
        *,
        work=None,
        browser=None,
        visit=None,
        token="ab" * 16,
        load=load_lesson,
        **device,
    ):
        self.name, self.token, self.load, self.device = lesson, token, load, device
        self.browser, self.visit = browser or Browser(work), visit
        self._open(link)

    stored = property(lambda self: self.browser.work)
    progress = property(lambda self: self.browser.progress)

    def _open(self, link, **others):
        self.session, self.seen = Session(self.load), {}
        opening = {"lesson": self.name, "link": link, "token": self.token, "visit": self.visit}
        self._send(open=opening | {"page": f"http://localhost:8501/{self.name}"} | others)

    def _send(self, way=None, **request):
        def news(folder):
            seen, now = self.seen.get(folder, {}), getattr(self.browser, folder)
            return {k: now.get(k) for k in seen | now if now.get(k) != seen.get(k)}

        message = {
            "id": 1,
            **{folder: news(folder) for folder in FOLDERS},
            "progress": self.progress,
            "course": self.browser.course,
            **self.device,
            **request,
        }
        # The session survives any fault, so a test has to be told of one.
        with mock.patch("neuron_lab.live.session.log.exception", side_effect=reraise):
            self.reply = json.loads(asyncio.run(self.session.answer(json.dumps(message))))
        for kept in (*FOLDERS, "progress"):
            merged = getattr(self.browser, kept) | self.reply.get(kept, {})
            setattr(self.browser, kept, {k: v for k, v in merged.items() if v is not None})
        self.seen = {folder: dict(getattr(self.browser, folder)) for folder in FOLDERS}
        self.visit = self.reply.get("visit", self.visit)
        self.browser.course = self.reply.get("course", self.browser.course)
        stack = self.browser.stacks["redo" if way == "undo" else "undo"]
        for part in self.reply.get("undo", ()):
            if stack and stack[-1]["gesture"] == part["gesture"]:
                stack[-1]["work"] = part["work"] | stack[-1]["work"]
            else:
                stack.append(part)
        return self

    def reconnect(self):
        """Start again from what the browser holds, as after a dropped connection."""
        self._open(self.reply["settings"], again=True)
        return self

    def reload(self):
        self._open(self.reply["own"])
        return self

    def undo(self, way="undo"):
        step = self.browser.stacks[way].pop()
        return self._send(
            way, events=[{"action": "restore", "args": step, "gesture": next(GESTURES)}]
        )

    def redo(self):
        return self.undo("redo")

    def do(self, action, /, **args):
        name = getattr(action, "__name__", action)
        if args.get("phase") not in ("move", "end") or not hasattr(self, "gesture"):
            self.gesture = next(GESTURES)
        return self._send(events=[{"action": name, "args": args, "gesture": self.gesture}])

    def set(self, **settings):
        for name, value in settings.items():
            self.do("set", name=name, value=value)
        return self

    def drag(self, action, *points, **args):
        for phase, (x, y) in [("start", points[0]), *(("move", point) for point in points)]:
            self.do(action, x=x, y=y, phase=phase, points=[[x, y]], **args)
        return self.do(action, x=x, y=y, phase="end", points=[], **args)

    def tick(self, times=1):
        """Let an animation run, until it stops by itself or for that many frames."""
        for _ in range(times):
            if repeat := self.reply["repeat"]:
                event = {"action": repeat[0], "args": {"dt": repeat[1] / 1000}, "quiet": True}
                self._send(events=[event])
        return self

    def pause(self):
        time.sleep(0.01)
        return self

    def wait(self):
        """Until the workers have finished what the page is waiting for."""
        deadline = time.monotonic() + 300
        while self.reply["repeat"]:
            assert time.monotonic() < deadline
            self.pause().tick()
        return self

    def upload(self, key, content, name="file"):
        result = read_upload(find_upload(self.lesson, key).read, content, name, self.settings.lang)
        return self.do("upload", key=key, ticket=hand_over(result))

    def run_script(self):
        """Run "Take the code", and return its variables."""
        import matplotlib.pyplot as plt

        script, variables = self.lesson.script(self.state), {"__name__": "__main__"}
        plt.switch_backend("agg")
        with tempfile.TemporaryDirectory() as folder, chdir(folder), mock.patch.object(plt, "show"):
            for name, content in script.files.items():
                Path(name).write_bytes(content)
            exec(standalone(script, self.name), variables)
        plt.close("all")
        return variables

    lesson = property(lambda self: self.session.lesson)
    state = property(lambda self: self.session.state)
    settings = property(lambda self: self.state.settings)
    work = property(lambda self: self.state.work)
    view = property(lambda self: self.session.view)
    notice = property(lambda self: self.state.notice)
    link = property(lambda self: self.reply["link"])

    @property
    def html(self):
        parts = (part for name, part in self.session.painted.items() if name != "reading")
        return "\n".join(item for part in parts for item in part)

    @property
    def text(self):
        plain = re.sub(r"<[^>]*>", " ", SYMBOL.sub(r"\1\2\3", self.html))
        return " ".join(html.unescape(plain).split())

    @property
    def solved(self):
        return {name for name, done in self.progress.get(self.name, {}).items() if done}

    @property
    def gestures(self):
        """(kind, action, arguments) for everything on the page that can be handled."""
        found = GESTURE.findall(self.html)
        return [(kind, *json.loads(html.unescape(call))) for kind, call in found]

    def assert_sound(self):
        """No number or object has reached the page by accident."""
        shown = re.sub(r'<pre.*?</pre>|base64,[^"]*', "", self.html, flags=re.DOTALL)
        broken = BROKEN.search(shown)
        assert not broken, shown[max(0, broken.start() - 120) : broken.end() + 60]
        assert self.view.picture
        assert self.view.summary


def reraise(*_args):
    raise
