"""Uploads pass through Streamlit briefly: read once, handed to the live view, then dropped."""

import logging
import threading

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.parts import Lesson, Upload
from neuron_lab.live.actions import hand_over

log = logging.getLogger(__name__)

# A decoded photo can take hundreds of megabytes, so a whole class must not decode at once.
_readers = threading.BoundedSemaphore(2)


def show_uploaders(lesson: Lesson) -> None:
    if not lesson.uploads:
        return
    with st.expander(_("Open a file")):
        for upload in lesson.uploads:
            st.file_uploader(
                _(upload.label),
                key=upload.key,
                max_upload_size=upload.megabytes,
                on_change=_receive,
                args=(lesson.id, upload),
            )
            st.caption(
                _("Up to {limit} MB. The file is read once and not kept.", limit=upload.megabytes)
            )


def _receive(lesson: str, upload: Upload) -> None:
    file, context = st.session_state.get(upload.key), get_script_run_ctx()
    if not hasattr(file, "getvalue") or file is None or context is None:
        return
    try:
        with _readers:
            result = upload.read(file.getvalue(), file.name)
    except UserError as user_error:
        result = UserError(
            user_error.message, **user_error.values
        )  # without the frames that hold the file
    except Exception:
        log.exception("Reading an upload for %s failed", lesson)
        result = UserError(N_("That file could not be read."))
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    file.truncate(0)
    st.session_state["delivery"] = {
        "lesson": lesson,
        "key": upload.key,
        "ticket": hand_over(result),
    }
