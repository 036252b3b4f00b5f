"""The site's HTML and style sheet. Each page holds its first picture, drawn at build time."""

import asyncio
import json
import re
import tomllib
from itertools import product
from pathlib import Path
from typing import Any

from markupsafe import Markup

from neuron_lab.classroom.arrival import arrival_html
from neuron_lab.draw.markup import join, tag
from neuron_lab.hosts.site.runtime import HERE
from neuron_lab.lesson.course import CLASSROOM, HOME, PAGES, PARTS, lesson_title
from neuron_lab.lesson.language import LANGUAGES, _, use_language
from neuron_lab.lesson.parts import LessonLoader
from neuron_lab.live.page import LIMITS, SKELETON, live_style, page_words
from neuron_lab.live.session import Session
from neuron_lab.paths import APP_FOLDER

Painting = dict[str, Any]
CAPITAL = re.compile("(?=[A-Z])")


def first_pictures(folder: Path, load_lesson: LessonLoader) -> dict[str, Painting]:
    """Write what each plain link opens on. Returns what a first visit on a laptop gets, in English."""
    folder.mkdir()
    firsts: dict[str, Painting] = {}
    for name, language, narrow in product(PAGES, LANGUAGES, (False, True)):
        scenes = load_lesson(name).link_scenes
        links = {"new": "", "explore": "guide=0"} | {f"scene={s}": f"scene={s}" for s in scenes}
        for key, link in links.items():
            painting = asyncio.run(
                _painting(Session(load_lesson), name, f"lang={language}&{link}", narrow)
            )
            path = folder / f"{name}-{key.replace('=', '-')}-{language}{'-narrow' * narrow}.json"
            path.write_text(json.dumps(painting, ensure_ascii=False), encoding="utf-8")
            firsts.setdefault(name, painting)
    return firsts


async def _painting(session: Session, lesson: str, link: str, narrow: bool) -> Painting:
    opening = {"lesson": lesson, "link": link, "token": "0" * 32, "page": "http://localhost/"}
    request = json.dumps({"id": 0, "open": opening, "narrow": narrow})
    reply = json.loads(await session.answer(request))
    return {key: reply[key] for key in ("parts", "classes", "lang")}


def style_sheet() -> str:
    config = (APP_FOLDER / ".streamlit" / "config.toml").read_text(encoding="utf-8")

    def colours(theme: str) -> str:
        pairs = tomllib.loads(config)["theme"][theme].items()
        return "".join(f"--st-{CAPITAL.sub('-', name).lower()}:{value};" for name, value in pairs)

    dark = f"@media (prefers-color-scheme: dark) {{ :root {{ {colours('dark')} }} }}"
    own = (HERE / "static" / "site.css").read_text(encoding="utf-8")
    return f":root {{ {colours('light')} }}\n{dark}\n{own}{live_style()}"


def write_documents(folder: Path, build: str, pictures: dict[str, Painting]) -> None:
    template = Markup((HERE / "static" / "page.html").read_text(encoding="utf-8"))
    words, menus = {}, []
    for language in LANGUAGES:
        with use_language(language, HOME):
            words[language] = _site_words()
            menus.append(_menu(language))
    for name, painting in pictures.items():
        data = {"build": build, "words": words, "limits": LIMITS, "skeleton": SKELETON}
        document = template.format(
            top="./" if name == HOME else "../",
            build=build,
            title=lesson_title(name),
            menus=join(menus),
            lesson=name,
            classes=painting["classes"],
            view=_filled(painting),
            data=Markup(json.dumps(data).replace("<", "\\u003c")),
            arrival=Markup(arrival_html()),
        )
        path = folder / ("" if name == HOME else name) / "index.html"
        path.parent.mkdir(exist_ok=True)
        path.write_text(document, encoding="utf-8")


def _site_words() -> dict[str, Any]:
    return page_words() | {
        "offline": page_words()["working"],  # a busy worker is silent, but cannot be far away
        "starting": _("Starting Python in your browser…"),
        "unable": _(
            "This browser cannot run the course's Python. Update it, or use a recent Chrome, Firefox or Safari."
        ),
        "unreachable": _(
            "Part of the course could not be loaded. Check the connection, and reload."
        ),
        "titles": {name: lesson_title(name) for name in PAGES},
    }


def _menu(language: str) -> Markup:
    def link(name: str) -> Markup:
        address = "./" if name == HOME else f"{name}/"
        return tag("a", lesson_title(name), href=address, data_lesson_link=name)

    parts = (
        tag(
            "details",
            tag("summary", _(part)),
            tag("div", *(link(i.id) for i in lessons)),
            name="part",
        )
        for part, lessons in PARTS.items()
    )
    whole = tag("details", tag("summary", _("Lessons")), tag("div", *map(link, PAGES)), cls="all")
    return tag(
        "nav", link(HOME), link(CLASSROOM), *parts, whole, lang=language, aria_label=_("Lessons")
    )


def _filled(painting: Painting) -> Markup:
    def fill(opening: re.Match[str]) -> str:
        slots = (
            f'<div class="slot">{item}</div>' for item in painting["parts"].get(opening[1], ())
        )
        return opening[0] + "".join(slots)

    return Markup(re.sub(r'data-part="([\w-]+)"[^>]*>', fill, SKELETON))
