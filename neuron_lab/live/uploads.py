"""A file that the learner chose: read once in a worker, and then collected by their tab."""

import logging
import secrets
from typing import Any

from neuron_lab.lesson.language import N_, UserError, use_language
from neuron_lab.lesson.parts import AnyState, Lesson, Upload
from neuron_lab.runs.store import Store

log = logging.getLogger(__name__)

_waiting: Store[Any] = Store(256, seconds=60)


def read_upload(upload_read: Any, content: bytes, name: str, language: str) -> Any:
    """What `Upload.read` makes of the file, or the UserError that says why not."""
    try:
        with use_language(language, ""):
            return upload_read(content, name)
    except UserError as error:
        return UserError(error.message, **error.values)  # without the frames that hold the file
    except Exception:
        log.exception("Reading an upload failed")
        return UserError(N_("That file could not be read."))


def hand_over(result: Any) -> str:
    """Leave a result to be collected with the returned ticket."""
    ticket = secrets.token_hex(16)
    _waiting.put(ticket, result)
    return ticket


def find_upload(lesson: Lesson, key: str) -> Upload | None:
    return next((upload for upload in lesson.uploads if upload.key == key), None)


async def collect_upload(state: AnyState, lesson: Lesson, key: str, ticket: str) -> None:
    upload, result = find_upload(lesson, key), _waiting.pop(ticket)
    if upload is None or result is None:
        raise UserError(N_("The file did not arrive. Please choose it again."))
    if isinstance(result, UserError):
        raise result
    if (outcome := upload.accept(state, result)) is not None:
        await outcome


def too_large(state: AnyState, lesson: Lesson, megabytes: int) -> None:
    raise UserError(N_("That is larger than the limit of {limit} MB."), limit=megabytes)
