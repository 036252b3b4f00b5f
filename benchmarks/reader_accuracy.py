"""How well, and how fast, the digit reader reads, by the same code path as the page."""

import argparse
import io
import statistics
import timeit
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from neuron_lab.mnist import load_mnist
from neuron_lab.pictures import read_picture
from neuron_lab.reader import Reading, read_digit
from nncore.preprocessing import centre_drawing, pen_trail
from nncore.storage import load_network
from scripts.made_pictures import KINDS, PHOTO_FLAWS, encode, glyph, make_picture, photograph
from scripts.non_digits import scribble
from scripts.pendigits import PenDigit, load_pendigits, place_on_pad
from scripts.train_reader import VALIDATION_IMAGES, VALIDATION_WRITERS

Read = Callable[..., Reading]


def report(name: str, answers: Iterable[tuple[Reading, int]]) -> None:
    right, doubted = np.array([(r.digit == label, bool(r.doubt)) for r, label in answers]).T
    print(
        f"{name}: {right.sum()} of {len(right)} right ({right.mean():.2%}); doubted"
        f" {doubted[right].sum()} right answers ({doubted[right].mean():.2%})"
        f" and {doubted[~right].sum()} of {np.sum(~right)} wrong ones"
    )


def measure_pictures(read: Read, folder: Path) -> None:
    files = sorted(path for path in folder.rglob("[0-9]*") if path.is_file())
    answers = [(read(ink=read_picture(f.read_bytes()).ink), int(f.name[0])) for f in files]
    report("Pictures", answers)
    for file, (reading, label) in zip(files, answers, strict=True):
        if reading.digit != label or reading.doubt:
            print(f"  {file.relative_to(folder)}: read as {reading.digit}, doubt {reading.doubt}")


def measure_made_pictures(read: Read, digits: list[PenDigit], rng: np.random.Generator) -> None:
    chosen = [digits[index] for index in rng.integers(len(digits), size=20 * len(KINDS))]
    files = [make_picture(d.strokes, kind, rng) for d, kind in zip(chosen, KINDS * 20, strict=True)]
    inks = [read_picture(content).ink for content in files]
    report("Made-up pictures", ((read(ink=i), d.label) for i, d in zip(inks, chosen, strict=True)))


def measure_other_pictures(folder: Path) -> None:
    """Every file is a picture that shows no digit. Each subfolder is counted apart."""
    for source in sorted({path.parent for path in folder.rglob("*") if path.is_file()}):
        files = [path for path in source.iterdir() if path.is_file()]
        doubts = Counter(read_picture(file.read_bytes()).doubt for file in files)
        print(
            f"No digit, {source.name}: {doubts[None]} of {len(files)} got one,"
            f" and {doubts['several']} were called several digits"
        )


def measure_bare_paper(rng: np.random.Generator) -> None:
    kinds = (*PHOTO_FLAWS, "chalk", "mixed") * 30
    found = sum(not read_picture(make_picture(None, kind, rng)).doubt for kind in kinds)
    print(f"Made-up bare paper: {found} of {len(kinds)} got a digit")


def measure_non_digits(read: Read, digits: list[PenDigit], rng: np.random.Generator) -> None:
    def pair() -> list[np.ndarray]:
        left, right = (digits[index].strokes for index in rng.integers(len(digits), size=2))
        step = np.concatenate(left)[:, 0].max() - np.concatenate(right)[:, 0].min()
        step += rng.uniform(0.02, 0.15)
        return [*left, *(stroke + np.array([step, 0]) for stroke in right)]

    for name, draw in {"Scribbles": lambda: scribble(rng), "Pairs of digits": pair}.items():
        doubted = sum(bool(read(place_on_pad(draw(), rng)).doubt) for _ in range(1000))
        print(f"{name}: {doubted} of 1000 doubted")


def median_ms(work: Callable[[], object], repeat: int) -> float:
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=repeat))


def measure_speed(read: Read, digit: PenDigit, rng: np.random.Generator) -> None:
    for strokes in ([s.tolist() for s in digit.strokes], [rng.random((3000, 2)).tolist()]):
        image = median_ms(partial(lambda s: centre_drawing(pen_trail(s)), strokes), 300)
        answer = median_ms(partial(read, strokes), 300)
        points = sum(map(len, strokes))
        print(f"{points} points: {image:.2f} ms to 28 × 28, {answer:.2f} ms to the answer")

    def decode(content: bytes) -> None:
        Image.open(io.BytesIO(content)).load()

    cover = Image.new("L", (4000, 3000))
    cover.paste(glyph(digit.strokes, 1200, rng), (1400, 900))
    photo = photograph(cover, {"shadow", "ruled"}, rng)
    for file_format in ("JPEG", "PNG", "WEBP"):
        content = encode(photo, file_format, quality=90, compress_level=1, method=0)
        full = median_ms(partial(decode, content), 7)
        ours = median_ms(partial(lambda c: read(ink=read_picture(c).ink), content), 7)
        print(
            f"12-megapixel {file_format}, {len(content) / 1e6:.1f} MB: {ours:.0f} ms to the answer,"
            f" {ours / full:.2f} times a full decode ({full:.0f} ms)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of pendigits/ and digit-images/")
    parser.add_argument("--others", type=Path, help="a folder of pictures that show no digit")
    parser.add_argument("--network", type=Path, help="default: the shipped one")
    parser.add_argument(
        "--validate", action="store_true", help="for a network from train_reader --validate"
    )
    options = parser.parse_args()
    read = partial(read_digit, network=load_network(options.network) if options.network else None)
    rng, half = np.random.default_rng(0), "train" if options.validate else "test"
    images, labels = load_mnist(half)
    pen = load_pendigits(options.data / "pendigits", half)
    if options.validate:
        images, labels = images[-VALIDATION_IMAGES:], labels[-VALIDATION_IMAGES:]
        pen = [digit for digit in pen if digit.writer in VALIDATION_WRITERS]

    report("MNIST", zip((read(ink=x) for x in images.reshape(-1, 28, 28)), labels, strict=True))
    report("Pen digits", ((read(place_on_pad(d.strokes, rng)), d.label) for d in pen))
    if options.validate:
        measure_made_pictures(read, pen, rng)
    else:
        measure_pictures(read, options.data / "digit-images")
    measure_non_digits(read, pen, rng)
    measure_bare_paper(rng)
    if options.others:
        measure_other_pictures(options.others)
    measure_speed(read, pen[0], rng)


if __name__ == "__main__":
    main()
