"""Neuron Lab. Start it with `streamlit run app.py`."""

from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from neuron_lab.hosts.streamlit.first_page import FirstPage
from neuron_lab.hosts.streamlit.routes import live_routes
from neuron_lab.hosts.streamlit.server import prepare_process
from neuron_lab.hosts.streamlit.shell import show_course
from neuron_lab.hosts.streamlit.turns import Line
from neuron_lab.hosts.streamlit.workers import with_workers
from pages import load_lesson


def main() -> None:
    show_course(load_lesson)


prepare_process()
line = Line()
# Given a script instead of a function, Streamlit would serve pages/ itself on a deep link.
app = st.App(
    main,
    lifespan=partial(with_workers, line),
    routes=live_routes(load_lesson, line),
    middleware=[Middleware(FirstPage)],
)
