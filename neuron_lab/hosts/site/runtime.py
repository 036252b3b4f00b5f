"""Pyodide, its wheels and the editor: fetched once at pinned versions, and kept in the user's cache."""

import gzip
import hashlib
import io
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from neuron_lab.hosts.site import LAZY_PACKAGES

HERE = Path(__file__).parent
# MarkupSafe has no wheel for Pyodide, but runs without the compiled part of its Linux one.
PLATFORMS = "pyemscripten_2026_0_wasm32", "manylinux2014_x86_64"
PYODIDE_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"
UNUSED = (
    "bin",
    "*/tests",
    "*/*/tests",
    "**/*.pyi",
    "**/*linux*.so",
    "**/*_tests.*.so",
    "numpy/_core/include",
    "numpy/*/lib",
    "numpy/random/_examples",
    "numpy/f2py",
    "numpy/testing",
    "pydantic/v1",
    "pygments/lexers/[!_p]*.py",
    "pygments/lexers/_*_builtins.py",
    "pydantic/mypy.py",
)
# Of the standard library: tools for terminals, processes and servers, which a browser lacks.
UNUSED_STANDARD = """_pydatetime _pyio _pyrepl bdb doctest ftplib imaplib mailbox multiprocessing optparse
    pdb pickletools plistlib pstats pydoc pydoc_data smtplib trace unittest wsgiref xmlrpc""".split()  # noqa: SIM905


class BuildError(Exception):
    """Its message is for the person who ran the command."""


@cache
def runtime_folder() -> Path:
    """Where the runtime is, if it has been fetched. The name changes with whatever makes it."""
    makers = [HERE / "__init__.py", Path(__file__), HERE / "static" / "editor.js"]
    makers += sorted((HERE / "pins").iterdir())
    return user_cache_path("neuron-lab") / f"runtime-{digest(makers)}"


def digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def fetch_runtime() -> Path:
    """Its `public` folder goes on the site. Its `node_modules` has the tools for a build."""
    folder = runtime_folder()
    if folder.exists():
        return folder
    npm = program("npm")
    if subprocess.run([sys.executable, "-m", "pip", "--version"], capture_output=True).returncode:
        raise BuildError(f"pip is missing. Add it with: {sys.executable} -m ensurepip")
    print("Fetching Pyodide, its wheels and the editor. This is done only once.", flush=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        work = Path(shutil.copytree(HERE / "pins", Path(scratch, "runtime")))
        run("npm could not fetch Pyodide", work, npm, "ci", "--ignore-scripts", "--no-audit")
        pip = sys.executable, "-m", "pip", "install", "-r", "requirements.txt", "--target=packages"
        wheels = "--no-deps", "--no-compile", "--only-binary=:all:", "--python-version=3.14"
        platforms = (f"--platform={platform}" for platform in PLATFORMS)
        run("pip could not fetch the wheels", work, *pip, *wheels, *platforms)
        _publish(work)
        if not folder.exists():  # another build may have been quicker
            work.rename(folder)
    return folder


def _publish(work: Path) -> None:
    public, packages, standard = work / "public", work / "packages", work / "standard"
    pyodide = work / "node_modules" / "pyodide"
    public.mkdir()
    for name in PYODIDE_FILES:
        shutil.copy(pyodide / name, public / name.replace(".mjs", ".js"))  # which any host knows
    shutil.unpack_archive(pyodide / "python_stdlib.zip", standard)
    unused = [path for pattern in UNUSED for path in packages.glob(pattern)]
    for path in unused + [path for path in standard.iterdir() if path.stem in UNUSED_STANDARD]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    for folder in packages, standard:
        precompile(work, folder, keep_source=False)
    bundles = split_lazy(files_in(packages), LAZY_PACKAGES)
    bundles["standard"], first = files_in(standard), bundles.pop("")
    for name, path in first.items():
        own = "numpy" if name.startswith("numpy/") else "libraries"
        # latex2mathml reads its own version there.
        is_notice = ".dist-info/" in name and not name.startswith("latex2mathml")
        bundles.setdefault("licences" if is_notice else own, {})[name] = path
    for name, files in bundles.items():
        (public / f"{name}.bundle").write_bytes(packed(files))
    bundle_script(work, Path(shutil.copy(HERE / "static" / "editor.js", work)), public)
    for folder in packages, standard:
        shutil.rmtree(folder)


def files_in(folder: Path, prefix: str = "") -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path for path in paths}


def split_lazy(files: Mapping[str, Path], packages: Iterable[str]) -> dict[str, dict[str, Path]]:
    """The files of each of these packages, and under "" the rest."""
    folders = {package.replace(".", "/") + "/": package for package in packages}
    groups: dict[str, dict[str, Path]] = {}
    for name, path in files.items():
        package = next((folders[folder] for folder in folders if name.startswith(folder)), "")
        groups.setdefault(package, {})[name] = path
    return groups


def packed(files: Mapping[str, Path]) -> bytes:
    """A zip that is compressed as a whole, which is smaller, and which a browser unpacks itself."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, path in files.items():
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
    return gzip.compress(content.getvalue(), mtime=0)


def precompile(runtime: Path, folder: Path, keep_source: bool) -> None:
    """Bytecode, made by Pyodide's own Python, spares each visitor seconds of compiling."""
    arguments = HERE / "pins" / "compile.mjs", folder, "keep" if keep_source else "drop"
    run("Pyodide did not run in Node.js", runtime, program("node"), *arguments)


def bundle_script(runtime: Path, entry: Path, folder: Path) -> None:
    options = "{entryPoints: [entry], outdir, bundle: true, minify: true, format: 'esm'}"
    script = f"const [, entry, outdir] = process.argv; require('esbuild').buildSync({options})"
    run("esbuild failed", runtime, program("node"), "-e", script, entry, folder)


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BuildError(f"{name} is missing. Install Node.js 26 or newer, which brings npm.")


def run(failure: str, folder: Path, *command: str | Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError(f"{failure}:\n{done.stderr.strip()[-1500:]}")
