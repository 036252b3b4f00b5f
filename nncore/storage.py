"""A network as an .npz file: arrays W1, b1, W2, b2, … and no pickles."""

import io
import math
import zipfile
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import IO, Any, Literal

import numpy as np

from nncore.floats import Array
from nncore.network import Network

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 50_000_000
MAX_ARRAYS = 256

File = str | PathLike[str] | IO[bytes]
Fault = Literal["damaged", "too_large", "foreign", "newer", "shapes", "not_finite"]


class NetworkFileError(ValueError):
    """A file that holds no usable network. `reason` says which kind of fault it has."""

    def __init__(self, reason: Fault, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


def save_network(network: Network, file: File) -> None:
    """Write the network to a path or an open binary file."""
    arrays: dict[str, Any] = {"activation": network.activation, "output": network.output}
    for layer, (w, b) in enumerate(zip(network.weights, network.biases, strict=True), start=1):
        arrays |= {f"W{layer}": w, f"b{layer}": b}
    # Given a path, NumPy would add ".npz" to it.
    with Path(file).open("wb") if isinstance(file, str | PathLike) else nullcontext(file) as stream:
        np.savez_compressed(stream, format_version=FORMAT_VERSION, **arrays)


def load_network(file: File) -> Network:
    """Read what `save_network` wrote, or raise NetworkFileError."""
    arrays = read_arrays(
        Path(file).read_bytes() if isinstance(file, str | PathLike) else file.read()
    )
    version = arrays.pop("format_version", None)
    if version is None or version.shape or version.dtype.kind not in "iu" or version < 1:
        raise NetworkFileError("foreign", "no format version")
    if version > FORMAT_VERSION:
        raise NetworkFileError("newer", f"format version {version}")
    activation, output = (read_name(arrays.pop(key, "")) for key in ("activation", "output"))
    layers = range(1, len(arrays) // 2 + 1)
    if set(arrays) != {f"{kind}{layer}" for kind in "Wb" for layer in layers}:
        raise NetworkFileError("foreign", "expected the arrays W1, b1, W2, b2, …")
    if not all(a.dtype.char in "fd" and np.isfinite(a).all() for a in arrays.values()):
        raise NetworkFileError("not_finite", "expected finite float32 or float64 numbers")
    weights, biases = ([arrays[f"{kind}{layer}"] for layer in layers] for kind in "Wb")
    try:
        return Network(weights, biases, activation, output)
    except ValueError as error:
        raise NetworkFileError("shapes", str(error)) from error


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
