"""The Streamlit side of every page: navigation, the live view, the explanation and the code."""

import inspect
from functools import partial
from typing import Any

import streamlit as st

from neuron_lab.hosts.streamlit.component import live_view, page_style
from neuron_lab.lesson.course import COURSE, HOME, PARTS, lesson_number, neighbour
from neuron_lab.lesson.language import _, choose_language, lesson_text, use_language
from neuron_lab.lesson.parts import Lesson, LessonLoader
from neuron_lab.paths import ASSETS


def show_course(load_lesson: LessonLoader) -> None:
    if "language" not in st.session_state:
        st.session_state["language"] = choose_language(
            st.query_params.get("lang"), st.context.locale
        )
    language = st.session_state["language"]
    st.set_page_config(page_icon=(ASSETS / "icon.svg").read_text(encoding="utf-8"), layout="wide")
    pages: dict[str, Any] = {}
    with use_language(language, HOME):
        for name in [HOME, *COURSE]:
            show = partial(_show_page, name, load_lesson, language, pages)
            pages[name] = st.Page(show, title=_title(name), url_path=name, default=name == HOME)
        parts = {_(part): [pages[stop.id] for stop in stops] for part, stops in PARTS.items()}
    st.navigation({"": [pages[HOME]], **parts}, position="top").run()
    _run_again_on_reconnecting()


@st.fragment(run_every=24 * 3600)
def _run_again_on_reconnecting() -> None:
    """A restarted server knows none of the page's fragments until the whole page has run again.

    Streamlit's client asks for that run only if some fragment has a timer, hence this one.
    """


def _title(name: str) -> str:
    return "Neuron Lab" if name == HOME else f"{lesson_number(name)} · {_(COURSE[name].title)}"


def _show_page(name: str, load_lesson: LessonLoader, language: str, pages: dict[str, Any]) -> None:
    lesson = load_lesson(name)
    st.html(f"<style>{page_style()}</style>")
    live_view(lesson, load_lesson, language, pages)
    with use_language(language, name), st.container(key="reading"):
        st.markdown(lesson_text(language, name), anchors=False)
        _show_source(lesson, language)
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            if name != HOME:
                before = neighbour(name, -1) or HOME
                st.page_link(pages[before], label=f"← {_title(before)}")
            if after := neighbour(name, 1):
                st.page_link(pages[after], label=f"{_title(after)} →")


@st.fragment
def _show_source(lesson: Lesson, language: str) -> None:
    if not lesson.source:
        return
    with use_language(language, lesson.id):
        fold = st.expander(_("The code that ran"), key=f"source_{lesson.id}", on_change="rerun")
    if fold.open:  # only then, because the highlighter is a large download for a phone
        fold.code("\n\n".join(map(inspect.getsource, lesson.source)), language="python")
