"""A network as an .npz file: its arrays W1, b1, …, and no pickles."""

import io
import json
import math
import zipfile
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import IO, Any, Literal

import numpy as np

from nncore.activations import portable_name
from nncore.floats import Array
from nncore.layers import Dimensions, Layer
from nncore.network import OUTPUTS, Network
from nncore.sequential import LAYER_KINDS, Sequential, array_layout, signal_shapes

FORMAT_VERSION = 2
MAX_UNPACKED_BYTES = 50_000_000
MAX_ARRAYS = 256
MAX_LAYER_TEXT = 20_000
MAX_WINDOW = 64
MAX_WORK = 20_000_000

File = str | PathLike[str] | IO[bytes]
Fault = Literal["damaged", "too_large", "foreign", "newer", "shapes", "not_finite"]


class NetworkFileError(ValueError):
    """A file that holds no usable network. `reason` says which kind of fault it has."""

    def __init__(self, reason: Fault, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


def save_network(network: Network, file: File) -> None:
    """Write a Network in version 1, or a Sequential in version 2, to a path or a binary file."""
    if not np.isfinite(network.parameters).all():
        raise ValueError("a network whose weights are not finite cannot be saved")
    arrays = network.file_arrays() if hasattr(network, "file_arrays") else plain_arrays(network)
    # Given a path, NumPy would add ".npz" to it.
    with Path(file).open("wb") if isinstance(file, str | PathLike) else nullcontext(file) as stream:
        np.savez_compressed(stream, output=network.output, **arrays)


def plain_arrays(network: Network) -> dict[str, Any]:
    arrays: dict[str, Any] = {"format_version": 1, "activation": portable_name(network.h)}
    for layer, (w, b) in enumerate(zip(network.weights, network.biases, strict=True), start=1):
        arrays |= {f"W{layer}": w, f"b{layer}": b}
    return arrays


def load_network(file: File) -> Network:
    """Read what `save_network` wrote, or raise NetworkFileError."""
    version, arrays = read_file(file)
    return plain_network(arrays) if version == 1 else layered_network(arrays)


def load_plain_network(file: File) -> Network:
    """As `load_network`, for a program that has no use for a Sequential."""
    version, arrays = read_file(file)
    if version != 1:
        raise NetworkFileError("shapes", "expected a plain Network, not a Sequential")
    return plain_network(arrays)


def read_file(file: File) -> tuple[int, dict[str, Array]]:
    content = Path(file).read_bytes() if isinstance(file, str | PathLike) else file.read()
    arrays = read_arrays(content)
    version = arrays.pop("format_version", None)
    if version is None or version.shape or version.dtype.kind not in "iu" or version < 1:
        raise NetworkFileError("foreign", "no format version")
    if version > FORMAT_VERSION:
        raise NetworkFileError("newer", f"format version {version}")
    return int(version), arrays


def plain_network(arrays: dict[str, Array]) -> Network:
    activation, output = (read_name(arrays.pop(key, "")) for key in ("activation", "output"))
    layers = range(1, len(arrays) // 2 + 1)
    check_arrays(arrays, [f"{kind}{layer}" for layer in layers for kind in "Wb"])
    weights, biases = ([arrays[f"{kind}{layer}"] for layer in layers] for kind in "Wb")
    try:
        return Network(weights, biases, activation, output)
    except ValueError as error:
        raise NetworkFileError("shapes", str(error)) from error


def layered_network(arrays: dict[str, Array]) -> Sequential:
    text, output = (read_name(arrays.pop(key, "")) for key in ("layers", "output"))
    shape = arrays.pop("shape", np.zeros(0))
    if len(text) > MAX_LAYER_TEXT or shape.size > 3:
        raise NetworkFileError("too_large")
    try:
        layers = [LAYER_KINDS[entry.pop("kind")](**entry) for entry in json.loads(text)]
        shapes = signal_shapes(shape.tolist(), layers)
        layout = {f"{name}{i + 1}": s for (name, i), s in array_layout(shapes, layers).items()}
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise NetworkFileError("shapes", f"the layers cannot be built: {error}") from error
    if output not in OUTPUTS:
        raise NetworkFileError("shapes", "an unknown output")
    check_work(layers, shapes)
    check_arrays(arrays, list(layout))
    for name, wanted in layout.items():
        if arrays[name].shape != wanted:
            raise NetworkFileError("shapes", f"{name} has shape {arrays[name].shape}, not {wanted}")
        if name.startswith("variance") and arrays[name].min() < 0:
            raise NetworkFileError("not_finite", f"{name} is negative")
    vector = np.concatenate([arrays[name] for name in layout], axis=None)
    return Sequential(shapes[0], layers, None, output, vector.dtype.char, parameters=vector)


def check_work(layers: list[Layer], shapes: tuple[Dimensions, ...]) -> None:
    """A small file could ask for huge images, so bound the numbers that one example makes."""
    sides = [vars(layer).get("size", 1) + 2 * vars(layer).get("padding", 0) for layer in layers]
    work = sum(math.prod(shape) * side**2 for shape, side in zip(shapes, [*sides, 1], strict=True))
    strides = [vars(layer).get("stride") or 1 for layer in layers]
    if work > MAX_WORK or max(sides + strides) > MAX_WINDOW:
        raise NetworkFileError("too_large")


def check_arrays(arrays: dict[str, Array], names: list[str]) -> None:
    if set(arrays) != set(names):
        raise NetworkFileError("foreign", f"expected the arrays {', '.join(names)}")
    if not all(a.dtype.char in "fd" and np.isfinite(a).all() for a in arrays.values()):
        raise NetworkFileError("not_finite", "expected finite float32 or float64 numbers")


def read_name(text: Array | str) -> str:
    try:
        return str(text)
    except (SystemError, ValueError) as error:  # NumPy, on bytes that are no characters
        raise NetworkFileError("damaged", "a name that is not text") from error


def read_arrays(content: bytes) -> dict[str, Array]:
    """The arrays of an .npz file. Sizes are checked before anything is unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > MAX_ARRAYS or sum(m.file_size for m in members) > MAX_UNPACKED_BYTES:
                raise NetworkFileError("too_large")
            if not all(member.filename.endswith(".npy") for member in members):
                raise NetworkFileError("foreign", "not an archive of arrays")
            return {m.filename.removesuffix(".npy"): read_member(archive, m) for m in members}
    except NetworkFileError:
        raise
    except Exception as error:  # zip, zlib and NumPy each have their own ways to fail
        raise NetworkFileError("damaged", str(error)) from error


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Array:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NetworkFileError("foreign", "a compression that unpacks without bound")
    with archive.open(member) as stream:
        # NumPy reserves memory for whatever shape the header claims, so look at it first.
        if np.lib.format.read_magic(stream) != (1, 0):
            raise NetworkFileError("foreign", "an array header of another version")
        shape, _order, dtype = np.lib.format.read_array_header_1_0(stream)
        if dtype.hasobject:
            raise NetworkFileError("foreign", "pickled objects")
        if math.prod(shape) * max(dtype.itemsize, 1) > member.file_size:
            raise NetworkFileError("damaged", f"{member.filename} is shorter than its header says")
        stream.seek(0)
        return np.lib.format.read_array(stream, allow_pickle=False)
