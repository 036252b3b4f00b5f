"""Neuron Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from pages import load_lesson
from ui.live.routes import live_routes
from ui.server import prepare_process
from ui.shell import show_course


def main() -> None:
    show_course(load_lesson)


prepare_process()
# Given a script instead of a function, Streamlit would serve pages/ itself on a deep link.
app = st.App(main, routes=live_routes(load_lesson))
