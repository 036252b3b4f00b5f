"""What stands under the picture: the explanation, the code that ran, and the way on."""

import html
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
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
from neuron_lab.lesson.course import CLASSROOM, HOME, lesson_title, neighbour
from neuron_lab.lesson.language import _, current_language, lesson_text

MAX_FORMULA_CHARACTERS = 600
# A few lines of macros can expand without end.
MACRO = re.compile(r"\\(def|newcommand|newenvironment|DeclareMathOperator)")
NOT_PLAIN = "href", "style", "class"


def _mathml(latex: str, options: dict[str, Any]) -> str:
    """A formula that cannot be set is shown as it was typed."""
    from latex2mathml.converter import convert_to_element  # a guide's first step has no need of it

    # The converter leaves no gap after these.
    spaced = re.sub(r"\\(log|ln)(?= *[\w\\])(?![a-z])", r"\\\1\\,", latex)
    if len(latex) <= MAX_FORMULA_CHARACTERS and not MACRO.search(latex):
        with suppress(Exception):  # its errors have no common class
            return _escaped(
                convert_to_element(spaced, display="block" if options["display_mode"] else "inline")
            )
    return tag("code", latex)


def _escaped(element: Any) -> Markup:
    """The converter's own output would let a teacher's \\text{…} through as HTML."""
    plain = {name: value for name, value in element.attrib.items() if name not in NOT_PLAIN}
    text = html.unescape(element.text or "")
    return tag(element.tag, text, *map(_escaped, element), attrs=attributes(**plain))


# With no images or links, a teacher's file cannot reach outside.
_MARKDOWN = MarkdownIt("js-default").disable(["image", "link", "autolink", "reference"])
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, renderer=lambda *given: str(_mathml(*given)))


def prose(markdown: str) -> Markup:
    """Markdown with $formulas$, as HTML."""
    wide = '<div class="math block"'  # it may scroll, which a keyboard can do only with the focus
    return Markup(_MARKDOWN.render(markdown).replace(wide, f'{wide} tabindex="0"'))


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
        lesson_link(after, f"{lesson_title(after)} →") if after and lesson != CLASSROOM else "",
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
