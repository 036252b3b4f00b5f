"""A class: its network, its room, its homework, and the marking."""
