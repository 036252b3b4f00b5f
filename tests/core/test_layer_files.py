import io
import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nncore as nn
from nncore.storage import load_plain_network
from tests.core.test_storage import VERSION_1, mutated, network_file, npy, outcome

# Learners keep their files. Never write this one again.
VERSION_2 = Path(__file__).with_name("network-version-2.npz")
ARRAYS = dict(np.load(VERSION_2))


def layered_file(**changes):
    return network_file(**{"activation": None} | ARRAYS | changes)


def with_setting(place, **settings):
    layers = json.loads(str(ARRAYS["layers"]))
    layers[place] |= settings
    return {"layers": json.dumps(layers)}


def test_format_version_2_always_opens():
    y = nn.forward(nn.load_network(VERSION_2), np.ones(36)).y
    assert_allclose(y, [0.392089, 0.352241, 0.25567], atol=1e-5)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_round_trip(dtype):
    layers = [nn.Dense(np.int64(4)), nn.BatchNorm(0.5), nn.tanh, nn.Dropout(0.1), nn.Dense(1)]
    saved, x = nn.Sequential(2, layers, 0, dtype=dtype), nn.GATE_INPUTS
    nn.fit(saved, "adam", x, nn.GATES["or"], 0, 3)
    nn.save_network(saved, file := io.BytesIO())
    loaded = nn.load_network(io.BytesIO(file.getvalue()))
    assert_array_equal(nn.forward(loaded, x).y, nn.forward(saved, x).y, strict=True)


def test_a_plain_network_is_still_written_in_version_1():
    nn.save_network(nn.textbook_network(), file := io.BytesIO())
    written = np.load(io.BytesIO(file.getvalue()))
    assert (written["format_version"], set(written)) == (1, set(np.load(VERSION_1)))


def test_a_reader_of_plain_networks_refuses_layers():
    assert load_plain_network(VERSION_1).sizes == (2, 3, 2, 2)
    with pytest.raises(nn.NetworkFileError, match="Sequential"):
        load_plain_network(VERSION_2)


class Own(nn.Dense):
    pass


@pytest.mark.parametrize(
    "network",
    [
        nn.random_network([2, 2, 2], 0, np.sin),
        nn.Sequential(2, [nn.Dense(2), np.sin]),
        nn.Sequential(2, [Own(2)]),
        nn.Network([[[np.nan]]], [[0]]),
    ],
)
def test_what_could_not_be_opened_is_not_saved(network, tmp_path):
    with pytest.raises(ValueError, match="cannot be saved"):
        nn.save_network(network, tmp_path / "network.npz")
    assert not (tmp_path / "network.npz").exists()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "opens"),
        ({"W1": ARRAYS["W1"].astype(">f4")}, "opens"),
        *[({"layers": t}, "shapes") for t in [None, "[]", "3", "[3]", "{}", "[[]]", "[" * 9000]],
        ({"layers": " " * 30_000}, "too_large"),
        *[({"shape": s}, "shapes") for s in [None, [6, 6], [6.0, 6, 1], [6, 6, 0], "abc"]],
        ({"shape": [10**9, 10**9, 1]}, "too_large"),
        ({"output": "relu"}, "shapes"),
        ({"W1": None}, "foreign"),
        ({"W9": np.ones(2)}, "foreign"),
        ({"W1": np.ones((3, 3, 2, 1))}, "shapes"),
        ({"b1": [0, np.nan]}, "not_finite"),
        ({"variance2": [1.0, -1]}, "not_finite"),
        (with_setting(0, kind="Layer"), "shapes"),
        (with_setting(0, colour=1), "shapes"),
        (with_setting(0, stride=0), "shapes"),
        (with_setting(0, size=True), "shapes"),
        (with_setting(0, padding=10**6), "too_large"),
        (with_setting(0, stride=10**30, padding=10**30), "too_large"),
        (with_setting(0, filters=10**12), "too_large"),
        (with_setting(1, epsilon=float("nan")), "shapes"),
        (with_setting(2, activation=["relu"]), "shapes"),
        (with_setting(5, share=1), "shapes"),
    ],
)
def test_each_fault_has_its_reason(changes, expected):
    assert outcome(layered_file(**changes)) == expected


def test_mutated_settings_open_or_are_refused():
    rng, text = np.random.default_rng(0), str(ARRAYS["layers"])
    outcomes = set()
    for _ in range(400):
        place = rng.integers(len(text))
        changed = text[:place] + rng.choice([*'0129-.e,"[{', ""]) + text[place + rng.integers(2) :]
        outcomes.add(outcome(layered_file(layers=changed)))
    assert outcomes >= {"opens", "shapes"}


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::SyntaxWarning")
@pytest.mark.parametrize("name", ["shape", "layers", "W1"])
def test_mutated_arrays_open_or_are_refused(name):
    rng = np.random.default_rng(0)
    files = (layered_file(**{name: mutated(npy(ARRAYS[name]), rng)}) for _ in range(150))
    assert {outcome(content) for content in files} > {"damaged"}
