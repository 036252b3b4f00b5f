"""`neuron-lab site FOLDER`: the whole course as static files."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import numpy as np

from neuron_lab.guide.loading import exercises_of, guide_of
from neuron_lab.guide.steps import GuideError
from neuron_lab.hosts import lesson_loader
from neuron_lab.hosts.site import LAZY_PACKAGES
from neuron_lab.hosts.site.documents import first_pictures, style_sheet, write_documents
from neuron_lab.hosts.site.runtime import (
    HERE,
    BuildError,
    bundle_script,
    digest,
    fetch_runtime,
    files_in,
    packed,
    precompile,
    split_lazy,
)
from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.language import LANGUAGES
from neuron_lab.live.page import LIBRARY_FILES, library_file
from neuron_lab.mnist import load_mnist, training_samples
from neuron_lab.paths import APP_FOLDER, ASSETS, PACKAGE, STATIC

MARKER = "offline.js"  # every build has it at its top
FONTS = {
    "sans": "SourceSansVF-Upright",
    "italic": "SourceSansVF-Italic",
    "code": "SourceCodeVF-Upright",
}
NOT_IN_THE_BROWSER = shutil.ignore_patterns(
    "__pycache__", "static", "streamlit", "pins", "app", "*.npz"
)


def build_site(folder: Path) -> None:
    """Raises BuildError. An earlier build in the folder is replaced, and nothing else is touched."""
    if (
        folder.exists()
        and not (folder / MARKER).exists()
        and (folder.is_file() or any(folder.iterdir()))
    ):
        raise BuildError(f"{folder} holds other files. Name a new folder, or an earlier build.")
    _check_guides()
    runtime = fetch_runtime()
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "files")
        shutil.copytree(runtime / "public", files / "live")
        _add_python(files / "live", Path(scratch, "app"), runtime)
        _add_data(files / "live")
        _add_page(files, runtime)
        pictures = first_pictures(files / "first", lesson_loader())
        # The name changes with the content, so no cache can mix the files of two builds.
        name = f"build-{digest(files_in(files).values())}"
        folder.mkdir(parents=True, exist_ok=True)
        for earlier in folder.glob("build-" + "[0-9a-f]" * 12):
            shutil.rmtree(earlier)
        shutil.copytree(files, folder / name)
    write_documents(folder, name, pictures)
    worker = (HERE / "static" / MARKER).read_text(encoding="utf-8")
    (folder / MARKER).write_text(worker.replace("THIS_BUILD", name), encoding="utf-8")


def _check_guides() -> None:
    for name, language in product(COURSE, LANGUAGES):
        try:
            guide_of(lesson := lesson_loader()(name), language)
            exercises_of(lesson, language)
        except GuideError as error:
            raise BuildError(f"{name}, in {language}: {error}") from error


def _add_python(files: Path, app: Path, runtime: Path) -> None:
    for source in PACKAGE, PACKAGE.parent / "nncore", APP_FOLDER / "pages", ASSETS:
        shutil.copytree(source, app / source.name, ignore=NOT_IN_THE_BROWSER)
    precompile(runtime, app, keep_source=True)  # the pages show source
    for name, bundle in split_lazy(files_in(app), LAZY_PACKAGES).items():
        (files / f"{name or 'course'}.bundle").write_bytes(packed(bundle))


def _add_data(files: Path) -> None:
    """Two parts of MNIST come apart too, so that only training waits for all of it."""
    for path in ASSETS.glob("*.npz"):
        shutil.copy(path, files)
    for part, half, digits in (
        ("test", "test", load_mnist("test")),
        ("samples", "train", training_samples()),
    ):
        arrays = {f"{half}_{name}": array for name, array in digits._asdict().items()}
        np.savez_compressed(files / f"{part}-mnist.npz", **arrays)


def _add_page(files: Path, runtime: Path) -> None:
    bundle_script(runtime, HERE / "static" / "page.js", files)
    shutil.copy(HERE / "static" / "python.js", files / "live")
    shutil.copy(STATIC / "worker.js", files / "live")
    shutil.copy(ASSETS / "icon.svg", files)
    (files / "site.css").write_text(style_sheet(), encoding="utf-8")
    for name in LIBRARY_FILES:
        shutil.copy(library_file(name), files / "live" / name)
    # The served app's own fonts, so that every label has the same width on both hosts.
    streamlit = find_spec("streamlit")
    assert streamlit and streamlit.origin
    for name, stem in FONTS.items():
        (font,) = Path(streamlit.origin).parent.rglob(f"{stem}.*.woff2")
        shutil.copy(font, files / f"{name}.woff2")


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="neuron-lab site", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args(arguments).folder
    try:
        build_site(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    print(f"Built in {folder}. To try it: python -m http.server --bind 127.0.0.1 -d {folder}")
