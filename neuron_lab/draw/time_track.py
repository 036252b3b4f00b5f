"""A knob that moves through time along the foot of a panel, with a caption at each end."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.parts import Action

OVERHANG = 14  # of the captions, past the ends of the track


def time_track(
    track: Plane,
    at: float,
    action: Action,
    label: str,
    captions: tuple[str, str, str],
    *,
    style: str,
    nudge: float,
    attrs: str = "",
) -> Markup:
    """`captions` name the start, the present and the end. `style` is that of the present."""
    (start, now, end), y = captions, track.top + 43
    return svg.group(
        track.curve(track.xs, [0, 0], "muted"),
        svg.rect(track.left, track.top, track.width, track.height, "reach", track.grip(action)),
        svg.text(track.left - OVERHANG, y, start, "small muted start"),
        svg.text(track.left + track.width / 2, y, now, f"focus bold {style}"),
        svg.text(track.left + track.width + OVERHANG, y, end, "small muted end"),
        track.handle(at, 0, action, label, axis="x", nudge=nudge, attrs=attrs),
    )
