"""Images of digits: drawing, centring, spoiling, and training on them."""

from functools import partial

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw
from scipy import ndimage

from benchmarks.core.cases import STEPS, Cases, sized
from benchmarks.core.networks import fitted_peer
from nncore import alterations, centring, digit_training, distortion, evidence, network, strokes
from nncore.optimisers import Optimiser

RECIPE = digit_training.Recipe()


@sized(1, "call")
def frame(_n: int, rng: Generator) -> Cases:
    image, fields = rng.random((28, 28), np.float32), rng.random((39, 784))
    yield (
        partial(alterations.shift_image, image, 1.5, 2),
        "SciPy",
        lambda: ndimage.shift(image, (2, 1.5), order=1),
    )
    yield (
        partial(alterations.rotate_image, image, 20),
        "SciPy",
        lambda: ndimage.rotate(image, 20, reshape=False, order=1),
    )
    yield (
        partial(alterations.thicken_image, image, 2),
        "SciPy",
        lambda: ndimage.grey_dilation(image, 5),
    )
    yield (
        partial(alterations.add_pixel_noise, image, 0.2, rng),
        "normal draws",
        lambda: rng.normal(size=784),
    )
    yield (
        partial(distortion.distortion_fields.__wrapped__),
        "exp of as many",
        lambda: np.exp(fields),
    )
    yield partial(RECIPE.rate_at, 100), "one NumPy division", lambda: np.divide(0.25, 1.25)


@sized(12_544, "pixels")
def picture(n: int, rng: Generator) -> Cases:
    side = round(n**0.5)
    ink, scale = np.pad(rng.random((side - 20, side - 20), np.float32), 10), 28 / side
    image, mask = Image.fromarray(ink), (ink > 0).astype(np.uint8)
    shrink = partial(image.resize, (28, 28), Image.Resampling.BOX)
    yield partial(centring.centre_digit, ink), "Pillow resize, no centring", shrink
    yield partial(centring.place_ink, ink, scale, np.zeros(2)), "Pillow resize", shrink
    yield partial(centring.ink_box, ink), "SciPy", lambda: ndimage.find_objects(mask)
    yield partial(centring.centre_of_mass, ink), "SciPy", lambda: ndimage.center_of_mass(ink)
    yield (
        partial(centring.pixel_overlaps, side, scale, 0),
        "clip of as many",
        lambda: ink[:28].clip(0, 1),
    )


@sized(100, "pen points")
def drawing(n: int, _rng: Generator) -> Cases:
    along = np.linspace(0, n / 16, n)  # a longer stroke, not a slower pen
    line = 0.5 + 0.3 * np.column_stack([np.cos(along), np.sin(along)])
    trail, path = strokes.pen_trail([line]), (112 * line).ravel().tolist()

    def pillow() -> object:
        ImageDraw.Draw(image := Image.new("L", (112, 112))).line(path, 255, 10)
        return image.reduce(4)

    yield (
        partial(strokes.pen_trail, [line]),
        "interp of x and y",
        lambda: [np.interp(along, along, axis) for axis in line.T],
    )
    yield partial(strokes.draw_trail, 28 * trail, 2.5), "Pillow line", pillow
    yield partial(strokes.draw_frame, trail, None, 28, np.zeros(2), 2.5), "Pillow line", pillow
    yield partial(strokes.shrink_drawing, trail), "Pillow line", pillow
    yield partial(strokes.centre_drawing, trail), "Pillow line, no centring", pillow


@sized(100, "images")
def batch(n: int, rng: Generator) -> Cases:
    images, (x, y) = rng.random((n, 784), np.float32), 27 * rng.random((2, n, 784), np.float32)
    places = np.array([np.indices(x.shape)[0], y, x])
    warp = partial(ndimage.map_coordinates, images.reshape(n, 28, 28), places, order=1)
    yield partial(distortion.fetch_pixels, images, x, y), "SciPy map_coordinates", warp
    yield partial(distortion.distort, images, rng), "SciPy map_coordinates", warp


@sized(2000, "images, 784-128-10")
def learning(n: int, rng: Generator) -> Cases:
    images, labels = rng.integers(256, size=(n, 784), dtype=np.uint8), np.arange(n) % 10
    recipe = digit_training.Recipe(optimiser="sgd", rate=0.01, batch=n // STEPS, images=n)
    net, x = digit_training.untrained_reader(recipe), images / np.float32(255)
    peer = fitted_peer(128, recipe.batch, x, labels)
    yield (
        partial(digit_training.train_digits, net, Optimiser(), recipe, images, labels),
        "scikit-learn",
        lambda: peer.partial_fit(x, labels),
    )
    yield (
        partial(digit_training.score_digits, net, images, labels),
        "scikit-learn",
        lambda: peer.score(images / np.float32(255), labels),
    )


@sized(300, "images, 784-128-10")
def favourites(n: int, rng: Generator) -> Cases:
    trace = network.forward(digit_training.untrained_reader(RECIPE), rng.random((n, 784)))
    yield (
        partial(evidence.favourite_inputs, trace, 6),
        "NumPy argpartition",
        lambda: [np.argpartition(-a, 6, axis=0) for a in trace.sums],
    )


@sized(128, "hidden units")
def reader(n: int, rng: Generator) -> Cases:
    recipe = digit_training.Recipe(hidden=(n,))
    net = digit_training.untrained_reader(recipe)
    trace = network.forward(net, rng.random(784))
    yield (
        partial(digit_training.untrained_reader, recipe),
        "normal draws",
        lambda: rng.normal(size=net.parameters.size),
    )
    yield (
        partial(evidence.pixel_weights, net, trace, 2, 0),
        "its largest product",
        lambda: net.weights[0] @ trace.values[1],
    )
