"""English and Chinese. The language belongs to the request in hand, never to the process."""

import re
from ast import literal_eval
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from types import MappingProxyType

from neuron_lab.paths import ASSETS

LANGUAGES = {"en": "English", "zh": "中文"}
ENTRY = re.compile(r'^msgid ((?:".*"\n)+)msgstr ((?:".*"\n?)+)', re.MULTILINE)

_messages: ContextVar[Mapping[str, str]] = ContextVar("messages", default=MappingProxyType({}))
_language: ContextVar[str] = ContextVar("language", default="en")


def current_language() -> str:
    return _language.get()


def _(message: str, /, **values: object) -> str:
    """The message in the learner's language, with its {names} filled in. Plain text, not HTML."""
    text = _messages.get().get(message, message)
    return text.format(**values) if values else text


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be translated later with `_`."""
    return message


class Message:
    """Words to be translated when they are shown. `message` is marked with N_."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message, self.values = message, values

    def __str__(self) -> str:
        return _(self.message, **self.values)


class UserError(Message, Exception):
    """Input that the app will not take. The event is undone, and the message is shown."""


@contextmanager
def use_language(language: str, lesson: str) -> Iterator[None]:
    """Translate with the shared catalogues and the lesson's own, inside this block."""
    messages, spoken = _messages.set(_lesson_messages(language, lesson)), _language.set(language)
    try:
        yield
    finally:
        _messages.reset(messages)
        _language.reset(spoken)


@cache
def _lesson_messages(language: str, lesson: str) -> dict[str, str]:
    paths = [*(ASSETS / language).glob("shared/*.po"), *(ASSETS / language).glob(f"{lesson}.po")]
    return {english: text for path in paths for english, text in _catalogue(path).items()}


@cache
def _catalogue(path: Path) -> dict[str, str]:
    """Not read by Babel, which is larger than all the rest of the site's Python."""
    entries = ENTRY.findall(path.read_text(encoding="utf-8"))
    pairs = ((literal_eval(f"({english})"), literal_eval(f"({text})")) for english, text in entries)
    return {english: text for english, text in pairs if english and text}


def known_language(tag: str | None) -> str | None:
    """Our language for a tag such as "zh-CN", if we have one."""
    code = (tag or "").lower().replace("_", "-").split("-")[0]
    return code if code in LANGUAGES else None


def choose_language(linked: str | None, browser: str | None) -> str:
    """The link's language if it names one of ours, else the browser's, else English."""
    return known_language(linked) or known_language(browser) or "en"


def lesson_text(language: str, lesson: str) -> str:
    """A lesson's explanation, as Markdown. A translation's first line is its stamp."""
    text = (ASSETS / language / f"{lesson}.md").read_text(encoding="utf-8")
    return text.partition("\n")[2] if text.startswith("<!--") else text
