"""Lesson 9. Can it read my handwriting?"""

from neuron_lab.lesson.language import N_
from neuron_lab.lesson.parts import Challenge, Lesson, Scene
from neuron_lab.mnist import load_mnist
from neuron_lab.reader import read_digit
from nncore.activations import softmax
from nncore.network import forward
from nncore.preprocessing import centre_digit, centre_drawing, centre_of_mass
from pages.digits.drawing import clear, draw, load_sample
from pages.digits.inside import inside
from pages.digits.layers import point_at_neuron
from pages.digits.maths import pixel_weights
from pages.digits.outputs import point_at_digit
from pages.digits.own import follow, go_training, scrub
from pages.digits.photos import PHOTO_UPLOAD
from pages.digits.pixels import pixels, point_along_row, point_at_pixel
from pages.digits.questions import EXERCISES, GOALS, PROBLEMS, point_at_ink, point_beside_ink
from pages.digits.reading import answer_of, chosen_network, picked_neuron, read_pad
from pages.digits.script import script
from pages.digits.settings import DigitSettings, Drawing, Learner
from pages.digits.spoiling import before_and_after, breaking, rotate, shift
from pages.digits.wall import WALL
from pages.digits.writing import write

STYLE = """
.live .panel > svg text.answer { font-size: 68px; font-weight: 700; }
.live.narrow .panel > svg text.answer { font-size: 62px; }
.live [data-erasing] .pen { color: var(--card); }
.live .aside { white-space: nowrap; }
.live .picked { color: #b592ff; }
.live .silent { color: var(--grid); }
.live path.line.web { color: var(--edge); stroke-width: 0.6; }
.live .behind { opacity: 0.55; }
.live .wire { filter: drop-shadow(0 0 1px var(--paper)); }
.live .on-black { color: #fff; }
.live .on-white { color: #000; }
.live .samples { display: grid; grid-template-columns: repeat(5, minmax(0, 3.4em)); gap: 0.3em; }
.live div.samples button { padding: 0; overflow: hidden; }
.live :is(.samples, .stages) img { display: block; width: 100%; }
.live .stages { display: grid; grid-template-columns: 1fr 1fr; gap: 0.4em; color: var(--muted); font-size: 0.85em; }
.live .stages img { height: 5.5em; object-fit: contain; border-radius: 4px; background: var(--card); }
"""


def three_became_eight(state: Learner) -> bool:
    (images, labels), index = load_mnist("test"), state.work.sample
    if index is None or labels[index] != 3 or not state.work.strokes:
        return False
    if (reading := read_pad(state)).digit != 8 or reading.doubt:
        return False
    three, network = images[index].reshape(28, 28), chosen_network(state)
    return read_digit(ink=three, network=network, centring=state.settings.centring).digit != 8


def needs_centring(state: Learner) -> bool:
    if state.settings.centring or not state.work.strokes or state.work.current_stroke:
        return False
    centred = answer_of(read_pad(state, centring=True))
    return centred is not None and answer_of(read_pad(state)) != centred


def found_strongest(state: Learner) -> bool:
    reading = read_pad(state, example=True)
    neuron, z = picked_neuron(state, reading), reading.trace.values[1]
    in_first = state.settings.pointing and neuron.layer == 1 and not neuron.is_output
    return in_first and bool(z[neuron.number] >= 0.9 * z.max() > 0)


def confidently_wrong(state: Learner) -> bool:
    before, _spoiled, after = before_and_after(state)
    answers = {answer_of(before), answer_of(after)} - {None}
    return len(answers) == 2 and bool(after.probabilities.max() > 0.9)


LESSON = Lesson(
    "digits",
    DigitSettings,
    work=Drawing,
    scenes=[
        Scene(
            "draw",
            N_("Write"),
            N_("Write on the pad and watch every layer answer. Then point at a neuron or a digit."),
            write,
            ("pad", "clear", "outputs", "layers", "wires"),
        ),
        Scene(
            "pixels",
            N_("Pixels"),
            N_(
                "The network sees only 784 numbers. Point at the pixels, then write small in a corner."
            ),
            pixels,
            ("pad", "clear", "centre", "loupe", "row"),
        ),
        Scene(
            "inside",
            N_("Neurons"),
            N_("Point at any neuron, or at a digit, to see which pixels speak for and against it."),
            inside,
            ("layers", "outputs", "weights", "favourites"),
        ),
        Scene(
            "break",
            N_("Break it"),
            N_("Drag the middle knob to shift the digit and the outer one to rotate it."),
            breaking,
            ("example", "table", "arm", "given"),
        ),
    ],
    actions=[
        *(draw, clear, load_sample),
        *(point_at_neuron, point_at_digit, point_at_pixel, point_along_row),
        *(point_at_ink, point_beside_ink),
        *(shift, rotate, scrub, follow, go_training),
    ],
    challenges=[
        Challenge(
            "eight",
            "draw",
            N_("Load someone's 3 and turn it into an 8."),
            N_("Click the small 3, then close its two loops with the pen."),
            three_became_eight,
            by=("strokes", "ink"),
        ),
        Challenge(
            "corner",
            "pixels",
            N_("Write a digit that is misread without centring."),
            N_("Write it small and in a corner, then switch centring off."),
            needs_centring,
            by=("strokes", "centring"),
        ),
        Challenge(
            "strongest",
            "inside",
            N_("Find one of the most excited neurons in layer 1."),
            N_("Point at the deepest blue dots, and compare their weights with the ink."),
            found_strongest,
            by=("pointing", "neuron"),
        ),
        Challenge(
            "fooled",
            "break",
            N_("Make the network over 90% sure of the wrong digit."),
            N_("What is a 6 when it stands on its head?"),
            confidently_wrong,
            by=("turn", "right", "down", "thicken", "noise", "recentre"),
        ),
    ],
    source=[centre_drawing, centre_digit, centre_of_mass, forward, softmax, pixel_weights],
    script=script,
    uploads=[PHOTO_UPLOAD],
    wall=WALL,
    goals=GOALS,
    problems=PROBLEMS,
    exercises=EXERCISES,
    style=STYLE,
)
