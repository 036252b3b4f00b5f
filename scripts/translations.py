"""Bring a Chinese catalogue up to date with the source, and stamp a translated explanation.

python -m scripts.translations softmax            list new messages in assets/zh/softmax.po
python -m scripts.translations softmax --fill F   also take translations from a JSON file
python -m scripts.translations softmax --stamp    declare that zh/softmax.md matches en/softmax.md
"""

import argparse
import hashlib
import io
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from neuron_lab.paths import APP_FOLDER, ASSETS, PACKAGE

ROOMS = [f"shared/{room.parent.name}" for room in sorted(PACKAGE.glob("*/__init__.py"))]
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


@cache
def source_messages(name: str) -> list[str]:
    """The messages that a catalogue must hold. A lesson's leaves out the shared ones."""
    place = PACKAGE / Path(name).name if name in ROOMS else APP_FOLDER / "pages" / name
    files = sorted(place.rglob("*.py")) if place.is_dir() else [place.with_suffix(".py")]
    found = (extract_from_file("python", file, {"_": None, "N_": None}) for file in files)
    messages = dict.fromkeys(str(entry[1]) for entries in found for entry in entries)
    shared = () if name in ROOMS else {m for room in ROOMS for m in source_messages(room)}
    return [message for message in messages if message not in shared]


def translations(name: str) -> dict[str, str]:
    path = ASSETS / "zh" / f"{name}.po"
    if not path.exists():
        return {}
    with path.open("rb") as file:
        return {str(m.id): "" if m.fuzzy else str(m.string) for m in read_po(file) if m.id}


def update_catalogue(name: str, additions: Mapping[str, str]) -> list[str]:
    """Rewrite the catalogue, and return the messages that still have no translation."""
    known, catalogue = translations(name) | dict(additions), Catalog(locale="zh", fuzzy=False)
    for message in source_messages(name):
        catalogue.add(message, known.get(message, "")).flags.clear()
    body = io.BytesIO()
    write_po(body, catalogue, width=0, no_location=True, omit_header=True)
    path = ASSETS / "zh" / f"{name}.po"
    path.unlink(missing_ok=True)
    if len(catalogue):
        path.write_bytes(HEADER.encode() + body.getvalue().rstrip() + b"\n")
    return [str(entry.id) for entry in catalogue if entry.id and not entry.string]


def stamp(name: str) -> str:
    """The first line of a translation: it names the English text that it was made from."""
    english = (ASSETS / "en" / f"{name}.md").read_text(encoding="utf-8")
    return f"<!-- translates {hashlib.sha256(english.encode()).hexdigest()[:12]} -->"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("name", help="a lesson, or shared/live for neuron_lab/live/")
    parser.add_argument("--fill", type=Path, help='{"English": "中文", …}')
    parser.add_argument("--stamp", action="store_true")
    options = parser.parse_args()
    additions = json.loads(options.fill.read_text(encoding="utf-8")) if options.fill else {}
    for message in update_catalogue(options.name, additions):
        print(json.dumps(message, ensure_ascii=False))
    if options.stamp:
        path = ASSETS / "zh" / f"{options.name}.md"
        text = path.read_text(encoding="utf-8")
        text = text.partition("\n")[2] if text.startswith("<!--") else text
        path.write_text(f"{stamp(options.name)}\n{text}", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
