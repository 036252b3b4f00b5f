"""The browser's Python, for the editor. It is there once `neuron-lab site` has fetched it."""

from functools import cache

from starlette import status
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from neuron_lab.hosts.site.runtime import HERE, files_in, packed, runtime_folder
from neuron_lab.live.page import LIBRARY_FILES, library_file
from neuron_lab.paths import ASSETS, PACKAGE

# Given here, since Windows' registry may call a script plain text.
TYPES = {"js": "text/javascript", "wasm": "application/wasm"}


def has_runtime() -> bool:
    return runtime_folder().exists()


def live_file(request: Request) -> Response:
    """Only listed names are served, so no request can reach another file."""
    name = request.path_params["name"]
    if name == "course.bundle":
        return Response(_course(), headers={"Cache-Control": "no-cache"})
    files = {path.name: path for path in runtime_folder().glob("public/*")}
    files |= {"python.js": HERE / "static" / "python.js", "reader.npz": ASSETS / "reader.npz"}
    files |= dict.fromkeys(("mnist.npz", "test-mnist.npz"), ASSETS / "mnist.npz")
    path = library_file(name) if name in LIBRARY_FILES else files.get(name)
    if path is None:
        return Response(status_code=status.HTTP_404_NOT_FOUND)
    kind = TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return FileResponse(path, media_type=kind, headers={"Cache-Control": "max-age=3600"})


@cache
def _course() -> bytes:
    """What the checker needs: our Python, and the Chinese for its advice."""
    files = files_in(PACKAGE, "neuron_lab/") | files_in(PACKAGE.parent / "nncore", "nncore/")
    code = {
        name: path for name, path in files.items() if name.endswith(".py") and "/app/" not in name
    }
    return packed(code | files_in(ASSETS / "zh" / "shared", "assets/zh/shared/"))
