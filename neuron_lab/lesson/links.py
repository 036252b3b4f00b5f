"""Settings as a query string, and back."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, quote

from pydantic import BaseModel, ValidationError

from neuron_lab.lesson.language import UserError, choose_language, known_language
from neuron_lab.lesson.settings import Settings, declared, defaults, own_names, private_names

STREAMLIT_NAMES = ("embed", "embed_options", "lesson")  # for the host, and not for the lesson
# These belong to one teacher's link, and must not follow a learner who comes back without it.
CLASSROOM_NAMES = ("present", "cover", "hide", "lock", "room")


def read_link[S: Settings](
    model: type[S], query: str, scenes: Collection[str], language: str = "en"
) -> tuple[S, list[str]]:
    """The settings that a link asks for, and the names in it that had to be ignored."""
    values = dict(parse_qsl(query, keep_blank_values=True))
    for name in STREAMLIT_NAMES:
        values.pop(name, None)
    if values.keys() - {"lang", "room"} in (set(), {"guide"}, {"guide", "present"}):
        values |= model.first_visit
    ignored = []
    if "scene" in values and values["scene"] not in scenes:
        ignored.append("scene")
        del values["scene"]
    if "lang" in values and not known_language(values["lang"]):
        ignored.append("lang")
    values["lang"] = choose_language(values.get("lang"), language)
    values.setdefault("scene", next(iter(scenes)))
    settings, dropped = keep_valid(model, values, sure=Settings.model_fields)
    return settings, ignored + dropped


def keep_valid[Model: BaseModel](
    model: type[Model], values: Mapping[str, Any], sure: Collection[str] = ()
) -> tuple[Model, list[str]]:
    """A model from as many of the values as fit, and the names of the rest.

    `sure` names the fields that take no part in any rule that spans several.
    """
    kept = dict(values)
    while True:
        try:
            return model.model_validate(kept), [name for name in values if name not in kept]
        except ValidationError as error:
            faulty = {fault["loc"][0] for fault in error.errors() if fault["loc"]} & kept.keys()
        except UserError:
            faulty = set()
        for name in faulty or _clashing(model, kept, sure):
            del kept[str(name)]


def _clashing(model: type[BaseModel], values: dict[str, Any], sure: Collection[str]) -> list[str]:
    """The last-declared value without which the others fit together, or else all of them."""
    suspects = [name for name in model.model_fields if name in values and name not in sure]
    for suspect in reversed(suspects):
        try:
            model.model_validate({name: v for name, v in values.items() if name != suspect})
        except ValidationError, UserError:
            continue
        return [suspect]
    if not suspects:
        raise TypeError(f"the defaults of {model.__name__} are not valid")
    return suspects


@lru_cache(maxsize=4)  # a reply holds several links
def link_parts(settings: Settings) -> Mapping[str, str]:
    """`name=value` for the language, the scene and whatever differs from its default."""
    default = defaults(type(settings))
    return {
        name: f"{name}={_as_text(value)}"
        for name, value in vars(settings).items()
        if value != default[name] or name in ("lang", "scene")
    }


def write_link(settings: Settings, without: Collection[str] = ()) -> str:
    """The query string that restores these settings."""
    kinds = declared(type(settings))
    parts = link_parts(settings).items()
    return "&".join(p for name, p in parts if not kinds[name].transient and name not in without)


def public_link(settings: Settings, without: Collection[str] = ()) -> str:
    """For the address bar and Share. A guide's step needs only its number."""
    model = type(settings)
    implied = ("scene", *own_names(model)) if settings.guide or settings.exercise else ()
    return write_link(settings, (*without, *private_names(model), *implied))


@lru_cache(maxsize=1024)  # a drag changes one setting, but each reply writes them all
def _as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_as_text, value))
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace("e+", "e")
    return quote(str(value), safe=",")
