"""An uploaded picture becomes ink on the pad, and the stages of its clean-up are shown."""

from importlib.util import find_spec
from typing import NamedTuple

from markupsafe import Markup

from neuron_lab.draw.images import grey_image
from neuron_lab.draw.markup import NOTHING, tag
from neuron_lab.lesson.cache import Cache, Slot
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.parts import Upload
from neuron_lab.reader.doubts import Doubt
from pages.digits.drawing import pack_ink, start_over
from pages.digits.settings import Learner


class Photo(NamedTuple):
    ink: str
    doubt: Doubt | None
    stages: list[tuple[str, str]]  # titles, and small images


_PHOTO, _FIGURES = Slot[Photo](), Cache[Markup]()


def read_photo(content: bytes, name: str) -> Photo:
    if not find_spec("PIL"):
        raise UserError(
            N_(
                "Photos cannot be read on this site. Draw the digit, or run Neuron Lab on your own computer."
            )
        )
    from neuron_lab.pictures import STAGE_TITLES, read_picture  # most visits upload nothing

    picture = read_picture(content)
    stages = [(STAGE_TITLES[key], grey_image(pixels)) for key, pixels in picture.stages.items()]
    return Photo(pack_ink(picture.ink), picture.doubt, stages)


def accept_photo(state: Learner, photo: Photo) -> None:
    start_over(state, photo.ink)
    state.keep(picture_doubt=photo.doubt)
    _PHOTO.set(state, photo)
    if state.settings.scene != "pixels":
        state.set_unlocked(scene="draw")  # only the scenes with a pad show the stages


def photo_stages(state: Learner) -> Markup:
    """Shown for as long as the pad holds what that picture left on it."""
    photo = _PHOTO.get(state)
    if state.guided or not photo:
        return NOTHING
    if (photo.ink, photo.doubt) != (state.work.ink, state.work.picture_doubt):
        return NOTHING

    def figures() -> Markup:
        stages = (
            tag("figure", tag("img", src=url, alt=""), tag("figcaption", f"{n}. {_(title)}"))
            for n, (title, url) in enumerate(photo.stages, start=1)
        )
        return tag("div", *stages, cls="stages", data_testid="picture-stages")

    return _FIGURES.get(state, photo, figures)


PHOTO_UPLOAD = Upload(
    "digit_upload",
    N_("A picture of one digit: PNG, JPEG, WebP, BMP or GIF"),
    25,
    read_photo,
    accept_photo,
)
