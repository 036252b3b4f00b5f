"""Tabs that change lesson as a page does, and handouts for them to open."""

import base64
import io
import secrets

from openpyxl import load_workbook

from neuron_lab.guide.position import current_step, problem_of
from tests.learner import Learner

LECTURE = """# Lines

## Welcome
link: /perceptron?scene=decide&gate=or
minutes: 2
notes: Whisper this.

My own words.

## Easier to please
link: /perceptron?guide=4
minutes: 3

## Your numbers
link: /perceptron?guide=7

## Elsewhere
link: /xor?scene=hidden

### Predict

How many lines?

- [ ] One
- [x] Two
  One for each hidden neuron.
"""

HOMEWORK = """# Gates
kind: homework

## Threshold
link: /perceptron?guide=4

## Sum
link: /perceptron?guide=7

## Make OR
link: /perceptron?guide=6

## Code
link: /perceptron?guide=11

## A half
link: /xor?scene=hidden

### Calculate
answer: 0.5

What is 1 / 2?
"""


class Tab(Learner):
    def __init__(self, lesson, link="", **others):
        super().__init__(lesson, link, token=secrets.token_hex(16), **others)

    def _send(self, way=None, **request):
        super()._send(way, **request)
        return self.go(*self.reply["go"]) if "go" in self.reply else self

    def go(self, lesson, query=""):
        kept = f"lang={self.settings.lang}&room={self.settings.room}"
        self.name, self.visit = lesson, None
        self._open(f"{kept}&{query}")
        return self

    def look(self):
        """As when the room has rung its bell."""
        return self._send()

    def open_file(self, text):
        return self.upload("handout_upload", text if isinstance(text, bytes) else text.encode())

    @property
    def problem(self):
        question = current_step(self.lesson, self.state).question
        return problem_of(self.lesson, question, self.settings.guide_seed)

    @property
    def file(self):
        name, _kind, content = self.reply["download"]
        return name, base64.b64decode(content)


def sheets(content):
    book = load_workbook(io.BytesIO(content), data_only=True)  # a formula would read as empty
    return {
        sheet.title: [["" if cell is None else cell for cell in row] for row in sheet.values]
        for sheet in book
    }
