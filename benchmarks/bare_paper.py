"""How often a made-up photo of bare paper is taken for a digit."""

import numpy as np

from benchmarks.baseline import print_table
from neuron_lab.pictures import read_picture
from neuron_lab.reader import read_digit
from scripts.made_pictures import PHOTO_FLAWS, make_picture

PICTURES = 50


def measure(kind: str, rng: np.random.Generator) -> list[object]:
    inks = (read_picture(make_picture(None, kind, rng)).ink for _ in range(PICTURES))
    readings = [read_digit(ink=ink) for ink in inks]
    doubted = [bool(reading.doubt) for reading in readings if reading.digit is not None]
    return [kind, PICTURES - len(doubted), sum(doubted), len(doubted) - sum(doubted)]


def main() -> None:
    rng = np.random.default_rng(100)
    rows = (measure(kind, rng) for kind in (*PHOTO_FLAWS, "chalk", "mixed"))
    print_table(["Paper", "No ink found", "Doubted", "A digit, with no doubt"], rows)


if __name__ == "__main__":
    main()
