"""What a browser may send, with a bound on every part."""

from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)

MAX_MESSAGE_BYTES = 1_000_000
MAX_EVENTS = 16
MAX_LINK_CHARACTERS = 20_000

Id = Annotated[str, Field(pattern=r"^[a-z0-9_\-]{1,40}$")]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Event(Message):
    action: Id
    args: Annotated[dict[str, Any], Field(max_length=16)] = {}
    quiet: bool = False  # a hover or a tick, which leaves a notice standing


class Opening(Message):
    """All that the browser owns. It is sent once per lesson and connection."""

    lesson: Id
    link: Annotated[str, Field(max_length=MAX_LINK_CHARACTERS)] = ""
    lang: Annotated[str, Field(max_length=8)] = "en"
    token: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    page: Annotated[str, Field(max_length=500, pattern=r"^https?://[^\s?#]+$")]
    work: Annotated[dict[str, Any], Field(max_length=64)] = {}
    progress: Annotated[
        dict[Id, Annotated[dict[Id, bool], Field(max_length=16)]], Field(max_length=64)
    ] = {}

    @field_validator("progress", mode="wrap")
    @classmethod
    def skip_spoilt_progress(cls, value: Any, check: ValidatorFunctionWrapHandler) -> Any:
        """It comes from the browser's storage, so refusing it would lock that browser out."""
        try:
            return check(value)
        except ValidationError:
            return {}


class Request(Message):
    id: Annotated[int, Field(ge=0, lt=2**53)]
    open: Opening | None = None
    events: Annotated[list[Event], Field(max_length=MAX_EVENTS)] = []
    narrow: bool = False
    reduced_motion: bool = False
