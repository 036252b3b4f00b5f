"""What a page needs before the app starts: help for old browsers and for those inside chat apps."""

from functools import cache
from pathlib import Path

from markupsafe import Markup

from neuron_lab.lesson.language import LANGUAGES, N_, _, use_language

TOO_OLD = N_(
    "This browser is too old for Neuron Lab. Update it, or use Safari 17 (iOS 17), Chrome 112, Firefox 121 or newer."
)
IN_APP = N_(
    "WeChat and QQ may not save your files. Before you start, tap ··· at the top right and choose Open in Browser."
)
CLOSE = N_("Stay here")


@cache
def arrival_html() -> str:
    """Hidden notices in every language, and the script that shows them. It goes last in <body>."""
    style, script = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".css", ".js")
    )
    too_old = in_app = Markup()
    for language in LANGUAGES:
        with use_language(language, "home"):
            too_old += Markup('<p lang="{}">{}</p>').format(language, _(TOO_OLD))
            in_app += Markup('<p lang="{}">{} <button>{}</button></p>').format(
                language, _(IN_APP), _(CLOSE)
            )
    return (
        f"<style>{style}</style>"
        f'<div id="too-old" role="alert" hidden>{too_old}</div>'
        f'<div id="in-app" role="status" hidden>{in_app}</div>'
        f"<script>{script}</script>"
    )
