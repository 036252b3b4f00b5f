"""The Streamlit side of every page: navigation, and the live view."""

from functools import partial
from typing import Any

import streamlit as st

from neuron_lab.hosts.streamlit.component import live_view, page_style
from neuron_lab.lesson.course import CLASSROOM, HOME, PAGES, PARTS, lesson_title
from neuron_lab.lesson.language import _, choose_language, use_language
from neuron_lab.lesson.parts import LessonLoader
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
        for name in PAGES:
            show = partial(_show_page, name, load_lesson, language, pages)
            pages[name] = st.Page(
                show, title=lesson_title(name), url_path=name, default=name == HOME
            )
        parts = {_(part): [pages[stop.id] for stop in stops] for part, stops in PARTS.items()}
    st.navigation({"": [pages[HOME], pages[CLASSROOM]], **parts}, position="top").run()
    _run_again_on_reconnecting()


@st.fragment(run_every=24 * 3600)
def _run_again_on_reconnecting() -> None:
    """A restarted server knows none of the page's fragments until the whole page has run again.

    Streamlit's client asks for that run only if some fragment has a timer, hence this one.
    """


def _show_page(name: str, load_lesson: LessonLoader, language: str, pages: dict[str, Any]) -> None:
    st.html(f"<style>{page_style()}</style>")
    live_view(name, load_lesson, language, pages)
