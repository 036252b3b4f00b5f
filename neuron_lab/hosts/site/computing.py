"""In the browser: a worker that does the session's long work."""

from typing import Any

from neuron_lab.hosts.calls import answer_call


def compute(call: Any) -> bytes:
    return answer_call(call.to_bytes())
