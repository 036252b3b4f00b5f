"""The Streamlit side of each page, under AppTest."""

import re

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from neuron_lab.lesson.course import COURSE, HOME
from neuron_lab.lesson.language import lesson_text
from tests.learner import Learner


def course():
    from app import main  # AppTest on st.App itself would render nothing, and pass

    main()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", [HOME, *COURSE])
def test_each_page_has_its_live_view(name, language):
    app = AppTest.from_function(course, default_timeout=60)
    app.query_params["lang"] = language
    app._page_hash = calc_hash(name)  # switch_page takes only files, and these pages are functions
    app.run()
    assert not app.exception
    assert [view.proto.component_name for view in app.get("bidi_component")] == ["live_view"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", COURSE)
def test_the_explanation_and_the_code_are_rendered(name, language):
    explanation, code, _links = Learner(name, f"lang={language}&source=1").session.painted[
        "reading"
    ]
    words = re.sub("<pre.*?</pre>|<code.*?</code>", "", explanation, flags=re.DOTALL)
    assert explanation.count("<h2>") == lesson_text(language, name).count(
        "## "
    ) - explanation.count("<h3>")
    assert not re.search(r"\*\*|\$|\\[a-z]", words)
    assert '<span class="k">def</span>' in code
