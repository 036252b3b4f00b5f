"""Does for a Learner what the browser's worker does: it runs their code, and reports back."""

import html
import inspect
import json
import re
from unittest import mock

from neuron_lab.exercises.running import call_code, check_code
from neuron_lab.exercises.tasks import TASKS
from tests.learner import Learner

ANSWERS = {name: inspect.getsource(task.answer) for name, task in TASKS.items()}


class Coder(Learner):
    def __init__(self, lesson, function, codes=ANSWERS, link="", **device):
        self.function, self.codes = function, json.dumps(codes)
        super().__init__(lesson, f"exercise={function}&{link}", **device)

    def _send(self, *given, **request):
        with mock.patch("neuron_lab.live.writing.has_runtime", lambda: True):
            return super()._send(*given, **request)

    def _report(self, answer, **more):
        self.result = json.loads(answer)
        self.result.pop("line", None)
        return self.do("code_ran", function=self.function, **self.result, **more)

    def check(self):
        return self._report(check_code(self.function, self.codes, self.settings.lang), checked=True)

    def use_mine(self):
        return self.set(mine=True).answer_calls()

    def answer_calls(self):
        """Until the picture asks for nothing new."""
        answered = None
        while (calls := re.search('data-calls="([^"]*)"', self.html)) and calls[1] != answered:
            answered = calls[1]
            self._report(call_code(html.unescape(answered), self.codes, self.settings.lang))
        return self

    @property
    def picture(self):
        return "".join(self.view.picture)
