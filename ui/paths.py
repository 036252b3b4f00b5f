"""Where the app's own files are, in a checkout and in an installed wheel alike."""

from pathlib import Path

APP_FOLDER = Path(__file__).resolve().parent.parent
ASSETS = APP_FOLDER / "assets"
