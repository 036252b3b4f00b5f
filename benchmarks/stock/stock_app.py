"""The baseline: the perceptron's plane from a stock slider and a stock Plotly chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st


def plane(title: str) -> None:
    st.title(title)
    b = st.slider("b", -2.0, 2.0, -0.7, 0.01)
    axis = np.linspace(-0.5, 1.5, 100)
    fires = (0.5 * axis + 0.5 * axis[:, None] + b > 0).astype(np.uint8)
    figure = go.Figure(go.Heatmap(x=axis, y=axis, z=fires, showscale=False))
    figure.add_scatter(x=axis[[0, -1]], y=-2 * b - axis[[0, -1]], mode="lines")
    figure.add_scatter(x=[0, 0, 1, 1], y=[0, 1, 0, 1], mode="markers")
    figure.update_layout(xaxis_range=[-0.5, 1.5], yaxis_range=[-0.5, 1.5], title=title)
    st.plotly_chart(figure, key=title)  # with a key it is redrawn in place, which is faster


def first() -> None:
    plane("First")


def second() -> None:
    plane("Second")


st.navigation([st.Page(first), st.Page(second)]).run()
