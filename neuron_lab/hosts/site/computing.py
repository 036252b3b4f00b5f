"""In the browser: a worker that does the session's long work."""

from typing import Any

from neuron_lab.hosts.calls import answer_call
from neuron_lab.hosts.site.files import prepare_python

prepare_python()


def compute(call: Any) -> bytes:
    return answer_call(call.to_bytes())
