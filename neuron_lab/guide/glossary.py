"""The course's terms, in both languages. assets/glossary has a file for each lesson."""

import re
import tomllib
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from neuron_lab.draw.markup import attributes, tag
from neuron_lab.lesson.controls import button
from neuron_lab.lesson.course import COURSE, lesson_title
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import LANGUAGES, _, current_language
from neuron_lab.paths import ASSETS

# Tags, and whole elements whose words are never terms.
NOT_PROSE = re.compile(r"(?s)(<(?:code|math|h\d|a)\b.*?</(?:code|math|h\d|a)>|<[^>]*>|{{\w+}})")


class Term(NamedTuple):
    lesson: str  # which defines it
    names: dict[str, list[str]]  # for each language, the term and then its other forms
    meanings: dict[str, str]


@cache
def glossary() -> dict[str, Term]:
    terms = {}
    for lesson in COURSE:
        for path in (ASSETS / "glossary").glob(f"{lesson}.toml"):
            for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
                assert key not in terms, f"{key} is defined twice"
                names = {code: entry[code]["names"] for code in LANGUAGES}
                terms[key] = Term(
                    lesson, names, {code: entry[code]["meaning"] for code in LANGUAGES}
                )
    return terms


@cache
def _finder(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    keys = {name.lower(): key for key, term in glossary().items() for name in term.names[language]}
    # The longest comes first. A Latin name must be a whole word, and AND is not "and".
    forms = [name for term in glossary().values() for name in term.names[language]]
    patterns = [
        re.escape(name) if name.isupper() else f"(?i:{re.escape(name)})"
        for name in sorted(forms, key=len, reverse=True)
    ]
    latin = "|".join(
        f"(?<![A-Za-z]){p}(?=s?(?![A-Za-z]))"
        if re.search("[A-Za-z]", p.removeprefix("(?i:"))
        else p
        for p in patterns
    )
    return re.compile(f"({latin or '(?!)'})s?"), keys


def terms_in(text: str, language: str) -> list[str]:
    pattern, keys = _finder(language)
    return [keys[name.lower()] for name in pattern.findall(text)]


def with_terms(html: Markup) -> Markup:
    """Each term's first use can be tapped for its meaning."""
    (pattern, keys), seen = _finder(current_language()), set[str]()

    def link(found: re.Match[str]) -> str:
        if (key := keys[found[1].lower()]) in seen:
            return found[0]
        seen.add(key)
        report = gesture("click", "set", name="glossary", value=key)
        return f'<span class="term" tabindex="0" role="button"{report}>{found[0]}</span>'

    parts = NOT_PROSE.split(str(html))
    return Markup(
        "".join(part if i % 2 else pattern.sub(link, part) for i, part in enumerate(parts))
    )


def entry(key: str) -> Markup:
    """The term and its meaning, in the learner's language first."""
    term, order = glossary()[key], sorted(LANGUAGES, key=lambda code: code != current_language())
    lines = (
        tag(
            "p",
            tag("b", term.names[code][0]),
            " ",
            term.meanings[code],
            lang=code,
            cls="note" * place,
        )
        for place, code in enumerate(order)
    )
    return tag("div", *lines, cls="entry")


def term_card(key: str) -> Markup:
    if key not in glossary():
        return Markup()
    origin = tag("p", lesson_title(glossary()[key].lesson), cls="note")
    labelled = attributes(aria_label=_("Close"), data_escape=True)
    close = button("×", "set", cls="quiet", attrs=labelled, name="glossary", value="")
    return tag("div", tag("div", entry(key), origin), close, cls="term-card", data_testid="term")
