"""What a link opens: its scene, a step of the guide, or the lesson to which its scene has moved."""

from urllib.parse import parse_qsl, urlencode

from neuron_lab.guide.position import steps_in_use
from neuron_lab.guide.steps import GuideError
from neuron_lab.lesson.language import use_language
from neuron_lab.lesson.links import STREAMLIT_NAMES
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.live.messages import Event


def arrive(lesson: Lesson, state: AnyState, link: str) -> list[Event]:
    """The events with which the page begins."""
    values, step = dict(parse_qsl(link, keep_blank_values=True)), state.settings.guide
    if moved := lesson.moved(values):
        state.destination, state.notice = (moved[0], urlencode(moved[1], safe=",")), ""
        return []
    with use_language(state.settings.lang, lesson.id):
        try:
            steps = steps_in_use(lesson, state)
        except GuideError as error:
            state.notice, steps = str(error), []
    if (function := state.settings.exercise) and "scene" not in values:
        state.settings = state.settings.model_copy(update={"exercise": ""})
        return [Event(action="go_to_exercise", args={"function": function}, quiet=True)]
    if not (values.keys() - {"lang", "room", *STREAMLIT_NAMES} or state.course.explore):
        step = 1
    if steps and step and "scene" in values:  # this browser's own record of a step under way
        return []
    state.settings = state.settings.model_copy(update={"guide": 0})
    return [Event(action="go_to_step", args={"step": step}, quiet=True)] if steps and step else []
