"""Where the app's own files are, in a checkout and in an installed wheel alike."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
STATIC = PACKAGE / "live" / "static"
# A wheel carries app.py, pages/ and assets/ inside the package. A checkout has them beside it.
APP_FOLDER = PACKAGE / "app" if (PACKAGE / "app").is_dir() else PACKAGE.parent
ASSETS = APP_FOLDER / "assets"


def find_data(name: str, part: str = "") -> Path:
    """A large file in assets/. The site replaces this, to fetch the file or just the `part` needed."""
    return ASSETS / name
