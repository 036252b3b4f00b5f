"""In the browser: lessons, packages and data that are fetched only when they are first needed."""

import gzip
import io
import json
import sys
import time
import zipfile
from collections.abc import Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import js

from neuron_lab import paths
from neuron_lab.hosts.site import LAZY_PACKAGES
from neuron_lab.lesson.language import N_, UserError

UNREACHABLE = N_("Part of the course could not be loaded. Check the connection, and reload.")


def prepare_python() -> None:
    sys.meta_path.append(BundleFinder)
    paths.find_data = _data_file
    sys.modules["orjson"] = _orjson()
    time.thread_time = time.perf_counter  # Pyodide has no processor clock


def _fetched(name: str) -> bytes:
    if content := js.fetchNow(name).to_bytes():
        return content
    raise UserError(UNREACHABLE)


class BundleFinder:
    """It is asked last, so only for what is not here yet."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _target: Any = None) -> ModuleSpec | None:
        if name not in LAZY_PACKAGES:
            return None
        with zipfile.ZipFile(io.BytesIO(gzip.decompress(_fetched(f"{name}.bundle")))) as archive:
            archive.extractall(paths.APP_FOLDER)
        invalidate_caches()
        return PathFinder.find_spec(name, path)


def _data_file(name: str, part: str = "") -> Path:
    path = paths.ASSETS / (f"{part}-{name}" if part in ("test", "samples") else name)
    if not path.exists():
        path.write_bytes(_fetched(path.name))
    return path


def _orjson() -> ModuleType:
    """orjson has no wheel for Pyodide. Pydantic's core does what we ask of it, a little slower."""

    def dumps(value: Any, default: Any = None, option: int = 0) -> bytes:
        from pydantic_core import to_json  # the editor's worker has no Pydantic

        return to_json(value, inf_nan_mode="null", fallback=lambda array: array.tolist())

    module = ModuleType("orjson")
    vars(module).update(dumps=dumps, loads=json.loads, OPT_SERIALIZE_NUMPY=0)
    return module
