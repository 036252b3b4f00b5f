"""What stands under the picture: the explanation, the code that ran, and the way on."""

import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from neuron_lab.draw.markup import attributes, row, tag
from neuron_lab.guide.glossary import with_terms
from neuron_lab.guide.listing import highlighted
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, lesson_link
from neuron_lab.lesson.course import HOME, lesson_title, neighbour
from neuron_lab.lesson.language import _, current_language, lesson_text


def _mathml(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert  # a guide's first step has no need of it

    latex = re.sub(
        r"\\(log|ln)(?= *[\w\\])(?![a-z])", r"\\\1\\,", latex
    )  # the converter leaves no gap
    return convert(latex, display="block" if options["display_mode"] else "inline")


_MARKDOWN = MarkdownIt("js-default").use(dollarmath_plugin, renderer=_mathml)


def prose(markdown: str) -> Markup:
    """Markdown with $formulas$, as HTML. Only for the course's own text: MathML is not escaped."""
    return Markup(_MARKDOWN.render(markdown))


def inline_prose(markdown: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(markdown))


@shared_cache()
def reading(lesson: str, source: tuple[Callable[..., Any], ...], show_source: bool) -> list[Markup]:
    unfolded = attributes(aria_expanded=str(show_source).lower())
    fold = button(
        _("The code that ran"), "set", attrs=unfolded, name="source", value=not show_source
    )
    before, after = neighbour(lesson, -1) or HOME, neighbour(lesson, 1)
    links = row(
        lesson_link(before, f"← {lesson_title(before)}") if lesson != HOME else tag("span"),
        lesson_link(after, f"{lesson_title(after)} →") if after else "",
        cls="neighbours",
    )
    return [
        tag("div", with_terms(prose(lesson_text(current_language(), lesson))), cls="prose"),
        tag("div", fold if source else "", _highlighted(source) if show_source else ""),
        links,
    ]


@cache
def _highlighted(source: tuple[Callable[..., Any], ...]) -> Markup:
    code = "\n\n".join(map(inspect.getsource, source))
    return tag("pre", highlighted(code), cls="python", tabindex=0)
