"""In the browser: the worker that runs a learner's own code. The page ends it if it runs away."""

from neuron_lab.exercises.running import call_code, check_code
from neuron_lab.hosts.site.files import prepare_python

__all__ = ["call_code", "check_code"]

prepare_python()
