"""The course's ideas as a textbook writes them: plain NumPy, with no types and no guards.

A lesson's module is shown beside its picture, is the answer to its Code question, and is the heart
of its "Take the code". It may import from `basics` alone. Tests hold each function equal to nncore.
"""
