import io
import pickle
import struct
import tracemalloc
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nncore import (
    ACTIVATIONS,
    NetworkFileError,
    forward,
    load_network,
    random_network,
    save_network,
    textbook_network,
)

# Learners keep their files. Never write this one again: add another for each new version.
VERSION_1 = Path(__file__).with_name("network-version-1.npz")


def npy(value: Any) -> bytes:
    file = io.BytesIO()
    np.save(file, value)
    return file.getvalue()


def header(shape: tuple[int, ...], descr: Any = "<f8") -> bytes:
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": descr, "fortran_order": False, "shape": shape}
    )
    return file.getvalue()


def network_file(compression: int = zipfile.ZIP_DEFLATED, **changes: Any) -> bytes:
    """A good 2-2 network with some arrays replaced: by values, by raw bytes, or by None."""
    arrays = {"format_version": 1, "activation": "relu", "output": "softmax"}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, value in (arrays | {"b1": np.zeros(2), "W1": np.eye(2)} | changes).items():
            if value is not None:
                member = zipfile.ZipInfo(f"{name}.npy")  # with a fixed date
                archive.writestr(member, value if type(value) is bytes else npy(value), compression)
    return file.getvalue()


def outcome(content: bytes) -> str:
    """The reason for refusing the file, or "opens" once its network has been seen to work."""
    try:
        network = load_network(io.BytesIO(content))
    except NetworkFileError as error:
        return error.reason
    assert network.parameters.dtype in (np.float32, np.float64)
    assert np.isfinite(network.parameters).all()
    with np.errstate(all="ignore"):
        assert forward(network, np.ones(network.sizes[0])).y.shape == network.sizes[-1:]
    return "opens"


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_round_trip(activation: str, dtype: str) -> None:
    saved = random_network([2] * 11 + [3], np.random.default_rng(0), activation, dtype=dtype)
    save_network(saved, file := io.BytesIO())
    loaded = load_network(io.BytesIO(file.getvalue()))
    assert (loaded.sizes, loaded.activation, loaded.output) == (saved.sizes, activation, "softmax")
    assert_array_equal(loaded.parameters, saved.parameters, strict=True)


@pytest.mark.parametrize("name", ["network.npz", "network"])
def test_a_network_loads_from_the_path_it_was_saved_to(tmp_path: Path, name: str) -> None:
    save_network(textbook_network(), tmp_path / name)
    assert load_network(str(tmp_path / name)).sizes == (2, 3, 2, 2)


def test_format_version_1_always_opens() -> None:
    assert_allclose(forward(load_network(VERSION_1), [1, 0.5]).y, [0.31682708, 0.69627909])


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "opens"),
        ({"W1": np.eye(2, dtype=">f8"), "b1": np.zeros(2, ">f4")}, "opens"),
        ({"format_version": 3}, "newer"),
        ({"format_version": None}, "foreign"),
        ({"format_version": 0}, "foreign"),
        ({"format_version": "1"}, "foreign"),
        ({"format_version": [1, 1]}, "foreign"),
        ({"b1": None}, "foreign"),
        ({"W3": np.eye(2), "b3": np.zeros(2)}, "foreign"),
        ({"W1": np.array([[{}]], dtype=object)}, "foreign"),
        ({"W1": None, "b1": None}, "shapes"),
        ({"b1": np.zeros(3)}, "shapes"),
        ({"W1": np.zeros((0, 2))}, "shapes"),
        ({"W1": 1.0}, "shapes"),
        ({"activation": "swish"}, "shapes"),
        ({"activation": header((), "<U1") + b"\xff" * 4}, "damaged"),
        ({"b1": [0, np.nan]}, "not_finite"),
        ({"b1": [0, np.inf]}, "not_finite"),
        ({"b1": ["a", "b"]}, "not_finite"),
        ({"b1": [1j, 0]}, "not_finite"),
        ({"W1": np.eye(2, dtype="f2"), "b1": np.zeros(2, "f2")}, "not_finite"),
        ({"W1": header((10**6, 10**6))}, "damaged"),
        ({"W1": header((-(10**6), 10**6))}, "damaged"),
        ({"W1": header((10**12,), "<U0")}, "damaged"),
        ({"W1": header((2, 2), "<f1000000")}, "damaged"),
        ({"W1": header((2, 2))}, "damaged"),
        ({"W1": npy(np.eye(2)).replace(b"NUMPY\x01", b"NUMPY\x02")}, "foreign"),
        ({f"extra{n}": 0 for n in range(300)}, "too_large"),
    ],
)
def test_each_fault_has_its_reason(changes: dict[str, Any], expected: str) -> None:
    assert outcome(network_file(**changes)) == expected


def test_floats_wider_than_64_bits_are_refused() -> None:
    # The reason depends on whether this platform has such a type.
    assert outcome(network_file(b1=header((2,), "<f16") + bytes(32))) in ("not_finite", "damaged")


def test_a_pickle_is_never_run(tmp_path: Path) -> None:
    class Trap:
        def __reduce__(self) -> tuple[Any, ...]:
            return Path.touch, (tmp_path / "ran",)

    assert outcome(pickle.dumps(Trap())) == "damaged"
    assert outcome(network_file(W1=np.array([Trap()]))) == "foreign"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("compression", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
@pytest.mark.parametrize("honest", [True, False])
def test_a_zip_bomb_is_not_unpacked(compression: int, honest: bool) -> None:
    content = bytearray(network_file(compression, W1=header((6_500_000,)) + bytes(52_000_000)))
    if not honest:
        struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 200)
    tracemalloc.start()
    try:
        reason, peak = outcome(bytes(content)), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert reason == "too_large" if honest else reason in ("damaged", "foreign")
    assert peak < 5_000_000


def mutated(content: bytes, rng: np.random.Generator) -> bytes:
    data = np.frombuffer(content, np.uint8).copy()
    data[rng.integers(len(data), size=rng.integers(1, 4))] = rng.integers(256)
    return data[: rng.integers(len(data)) if rng.random() < 0.1 else None].tobytes()


def test_mutated_archives_open_or_are_refused() -> None:
    rng, content = np.random.default_rng(0), VERSION_1.read_bytes()
    assert {outcome(mutated(content, rng)) for _ in range(600)} >= {"opens", "damaged"}


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::SyntaxWarning")
@pytest.mark.parametrize(
    ("name", "value"), [("W1", np.eye(2)), ("activation", "relu"), ("format_version", 1)]
)
def test_mutated_arrays_with_good_checksums_open_or_are_refused(name: str, value: Any) -> None:
    rng = np.random.default_rng(0)
    files = (
        network_file(zipfile.ZIP_STORED, **{name: mutated(npy(value), rng)}) for _ in range(300)
    )
    assert {outcome(content) for content in files} > {"damaged"}
