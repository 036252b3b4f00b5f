"""In the browser: the worker that runs a learner's own code. The page ends it if it runs away."""

from neuron_lab.exercises.running import call_code, check_code

__all__ = ["call_code", "check_code"]
