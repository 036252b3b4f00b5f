"""A learner's hand, which can only use what is on the page: without a browser, or in one."""

import html
import json
import re

from tests.learner import GESTURE

ELEMENT = re.compile(r"<\w+[^<>]* data-(?:click|point|input|drag|hover)='[^<>]*>")


class Hand:
    """Subclasses find the page's elements, and make the gestures."""

    def drag(self, action, *points, **args):
        """From the handle, or on a surface from the first point, through points of its plane."""
        self._drag(self._find(("drag", "hover"), action, args), points)

    def click(self, action, /, **args):
        self._click(self._find(("click", "point"), action, args))

    def enter(self, action, value, /, **args):
        self._enter(self._find(("input",), action, args), value)

    def set(self, **settings):
        for name, value in settings.items():
            if self._matches(("click", "point"), None, {"name": name, "value": value}):
                self.click(None, name=name, value=value)
            else:
                self.enter(None, value, name=name)

    def _matches(self, kinds, action, args):
        name = getattr(action, "__name__", action)
        return [
            (element, kind, found, own)
            for element, kind, (found, own) in self._elements()
            if kind in kinds and name in (None, found) and args.items() <= own.items()
        ]

    def _find(self, kinds, action, args):
        found = self._matches(kinds, action, args)
        assert found, f"nothing on the page takes {kinds} {action} {args}"
        handles = [each for each in found if self._attribute(each[0], "data-at")]
        return (handles or found)[0]

    def _numbers(self, element, name):
        return json.loads(self._attribute(element, name) or "null")


class MessageHand(Hand):
    def __init__(self, learner):
        self.learner = learner

    def wait(self):
        """Until whatever is playing, training or loading has stopped."""
        self.learner.wait()

    def _elements(self):
        for element in ELEMENT.findall(self.learner.html):
            for kind, call in GESTURE.findall(element):
                if " disabled" not in element:
                    yield element, kind, json.loads(html.unescape(call))

    def _attribute(self, element, name):
        found = re.search(f' {name}="([^"]*)"', element)
        return found and found[1]

    def _click(self, target):
        self.learner.do(target[2], **target[3])

    def _enter(self, target, value):
        self.learner.do(target[2], **target[3], value=value if value is bool(value) else str(value))

    def _drag(self, target, points):
        element, _kind, action, args = target
        left, top, width, height, x0, x1, y0, y1 = self._numbers(element, "data-space")
        for x, y in points:
            assert min(x0, x1) <= x <= max(x0, x1) and min(y0, y1) <= y <= max(y0, y1)
        if at := self._numbers(element, "data-at"):
            x, y = x0 + (at[0] - left) / width * (x1 - x0), y1 - (at[1] - top) / height * (y1 - y0)
            points = (x, y), *points
        self.learner.drag(action, *points, **args)
