"""The live view as a Streamlit component, and its fallback for hosts that drop the socket."""

import base64
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import streamlit as st

from neuron_lab.hosts.streamlit.workers import run_on_loop
from neuron_lab.lesson.course import CLASSROOM, COURSE
from neuron_lab.lesson.language import known_language, use_language
from neuron_lab.lesson.parts import LessonLoader
from neuron_lab.live.page import LIMITS, SKELETON, live_style, page_words
from neuron_lab.live.session import BadMessage, Session
from neuron_lab.paths import STATIC


@cache
def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def _module(name: str) -> str:
    """Streamlit loads the script from a Blob, where "./x.js" means nothing, so inline each import."""

    def inline(match: re.Match[str]) -> str:
        source = base64.b64encode(_module(match[1]).encode()).decode()
        return f'from "data:text/javascript;charset=utf-8;base64,{source}"'

    return re.sub(r'from "\./(\w+\.js)"', inline, _static(name))


def page_style() -> str:
    """Sent once per page, not with the component, which the fallback sends with every frame."""
    return _static("page.css") + live_style()


@st.fragment
def live_view(
    lesson: str, load_lesson: LessonLoader, language: str, pages: Mapping[str, Any]
) -> None:
    """Mount the view. A gesture that comes by the fallback reruns this function alone."""
    key = f"live_{lesson}"
    with use_language(language, lesson):
        words = page_words()
    data = {
        "lesson": lesson,
        "guests": [*COURSE, CLASSROOM] if lesson == CLASSROOM else [],
        "lang": language,
        "words": words,
        "limits": LIMITS,
        "skeleton": SKELETON,
        "reply": _fallback_reply(st.session_state.get(key, {}).get("request"), load_lesson),
    }
    mount = st.components.v2.component("live_view", js=_module("main.js"), isolate_styles=False)
    result = mount(
        key=key, data=data, on_request_change=_ignore, on_lang_change=_ignore, on_go_change=_ignore
    )
    spoken = known_language(str(result.get("lang"))) or language
    st.session_state["language"] = spoken
    if (destination := str(result.get("go"))) in pages:
        st.switch_page(pages[destination])
    if spoken != language:
        st.rerun()


def _fallback_reply(request: Any, load_lesson: LessonLoader) -> str | None:
    """Streamlit repeats a request on every rerun, but each must be carried out only once."""
    if not isinstance(request, dict) or not isinstance(message := request.get("text"), str):
        return None
    kept = st.session_state
    if "session" not in kept:
        kept["session"] = Session(load_lesson)
    # Reading the session can be where Streamlit breaks a rerun off, so all is kept in one object.
    session, last = kept["session"], kept.setdefault("last_exchange", {})
    if last.get("message") != message:
        try:
            reply = run_on_loop(session.answer(message))
        except BadMessage:
            reply = None
        last.update(message=message, reply=reply)
    return last["reply"]


def _ignore() -> None:
    """Streamlit passes on only those values that have a callback."""
