"""The Streamlit side of each page, under AppTest."""

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from neuron_lab.lesson.course import COURSE, HOME
from neuron_lab.lesson.language import lesson_text


def course():
    from app import main  # AppTest on st.App itself would render nothing, and pass

    main()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", [HOME, *COURSE])
def test_each_page_has_its_live_view_explanation_and_code(name, language):
    app = AppTest.from_function(course, default_timeout=60)
    app.query_params["lang"] = language
    app.session_state[f"source_{name}"] = True
    app._page_hash = calc_hash(name)  # switch_page takes only files, and these pages are functions
    app.run()
    assert not app.exception
    assert [view.proto.component_name for view in app.get("bidi_component")] == ["live_view"]
    assert [text.value for text in app.markdown] == [lesson_text(language, name).strip()]
    assert name == HOME or "def " in app.code[0].value
