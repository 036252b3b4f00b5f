"""The live view: gestures travel to Python, and finished pictures travel back."""
