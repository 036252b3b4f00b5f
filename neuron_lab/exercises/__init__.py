"""Functions that the learner writes, and their checker. Nothing here needs more than NumPy."""
