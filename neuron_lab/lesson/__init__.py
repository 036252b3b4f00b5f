"""What lessons are made of: settings, state, scenes, controls and language."""
