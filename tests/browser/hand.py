"""The guides' gestures, made with a real mouse and keyboard."""

import json

from scripts.harness import come_to_rest, drag, settle
from tests.guides.hands import Hand

KINDS = ["click", "point", "input", "drag", "hover"]
SELECTOR = ", ".join(f".live [data-{kind}]" for kind in KINDS)
ON_SCREEN = """(element, points) => points.map(([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(element.ownerSVGElement.getScreenCTM());
  return [point.x, point.y];
})"""


class MouseHand(Hand):
    def __init__(self, page):
        self.page = page

    def wait(self):
        come_to_rest(self.page)

    def _elements(self):
        elements = self.page.locator(SELECTOR)
        for place, data in enumerate(
            elements.evaluate_all("all => all.map(e => ({...e.dataset}))")
        ):
            for kind in data.keys() & KINDS:
                yield elements.nth(place), kind, json.loads(data[kind])

    def _attribute(self, element, name):
        return element.get_attribute(name)

    def _click(self, target):
        target[0].click(force=True)
        settle(self.page)

    def _enter(self, target, value):
        element = target[0]
        if element.evaluate("e => e.matches('select')"):
            element.select_option(str(value))
        elif isinstance(value, bool):
            element.set_checked(value)
        else:
            element.fill(str(value))
            element.press("Enter")
        settle(self.page)

    def _drag(self, target, points):
        element = target[0]
        left, top, width, height, x0, x1, y0, y1 = self._numbers(element, "data-space")
        pixels = [
            (left + (x - x0) / (x1 - x0) * width, top + (y1 - y) / (y1 - y0) * height)
            for x, y in points
        ]
        at = self._numbers(element, "data-at")
        drag(self.page, element.evaluate(ON_SCREEN, [at, *pixels] if at else pixels))
