"""A lesson's settings, declared once. Controls, links and checks all read this declaration."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, get_args

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from neuron_lab.lesson.language import LANGUAGES, N_, _
from neuron_lab.lesson.typed_numbers import read_number, read_numbers, write_number


@dataclass(frozen=True)
class Setting:
    """What all kinds share. A transient setting, such as what is pointed at, stays out of links.

    A private one names something in this browser, so it is remembered but stays out of the address.
    """

    label: str
    _: KW_ONLY
    transient: bool = False
    private: bool = False

    def schema(self, kind: Any) -> CoreSchema:
        raise NotImplementedError

    def expected(self, whole: bool) -> str:
        """What to tell a learner who gave something else."""
        return _("that is not one of the choices")

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return self.schema(kind)


@dataclass(frozen=True)
class Number(Setting):
    """An int or float from `low` to `high`. `slider` narrows the slider, but not typed values."""

    low: float
    high: float
    step: float = 1
    slider: tuple[float, float] | None = None
    log: bool = False

    def schema(self, kind: Any) -> CoreSchema:
        bounded: CoreSchema
        if kind is int:
            bounded = core_schema.int_schema(ge=int(self.low), le=int(self.high))
        else:
            bounded = core_schema.float_schema(ge=self.low, le=self.high, allow_inf_nan=False)
        return core_schema.no_info_before_validator_function(
            lambda typed: read_number(typed, whole=kind is int), bounded
        )

    def expected(self, whole: bool) -> str:
        bounds = {"low": write_number(self.low), "high": write_number(self.high)}
        if whole:
            return _("enter a whole number from {low} to {high}", **bounds)
        return _("enter a number from {low} to {high}", **bounds)


@dataclass(frozen=True)
class Numbers(Setting):
    """A tuple of `fewest` to `most` numbers, written with commas between them."""

    low: float
    high: float
    fewest: int
    most: int

    def schema(self, kind: Any) -> CoreSchema:
        whole = get_args(kind)[0] is int
        item = Number("", self.low, self.high).schema(int if whole else float)
        items = core_schema.tuple_variable_schema(
            item, min_length=self.fewest, max_length=self.most
        )
        return core_schema.no_info_before_validator_function(
            lambda typed: read_numbers(typed, whole), items
        )

    def expected(self, whole: bool) -> str:
        exact = self.fewest == self.most
        count = self.most if exact else _("{fewest} to {most}", fewest=self.fewest, most=self.most)
        bounds = {"count": count, "low": write_number(self.low), "high": write_number(self.high)}
        if whole:
            return _(
                "enter {count} whole numbers from {low} to {high}, with commas between them",
                **bounds,
            )
        return _("enter {count} numbers from {low} to {high}, with commas between them", **bounds)


@dataclass(frozen=True)
class Choice(Setting):
    """One of `options`, which maps stable ids to labels. `menu` folds them into a drop-down."""

    options: Mapping[str, str]
    menu: bool = False

    def schema(self, kind: Any) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda value: str(value).lower(), core_schema.literal_schema(list(self.options))
        )


@dataclass(frozen=True)
class Choices(Setting):
    """A tuple of at least `fewest` of `options`, kept in their order."""

    options: Mapping[str, str]
    fewest: int = 0

    def schema(self, kind: Any) -> CoreSchema:
        def check(value: Any) -> tuple[str, ...]:
            chosen = {str(item).lower() for item in _split(value)}
            if len(chosen) < self.fewest or not chosen <= set(self.options):
                raise ValueError("not among the options")
            return tuple(option for option in self.options if option in chosen)

        return core_schema.no_info_plain_validator_function(check)

    def expected(self, whole: bool) -> str:
        return _("choose at least {fewest} of the options", fewest=self.fewest)


@dataclass(frozen=True)
class Toggle(Setting):
    """On or off."""

    def schema(self, kind: Any) -> CoreSchema:
        return core_schema.bool_schema()


@dataclass(frozen=True)
class Name(Setting):
    """A short id, or several with commas between them. It has no control."""

    def schema(self, kind: Any) -> CoreSchema:
        return core_schema.str_schema(max_length=400, pattern=r"^[A-Za-z0-9_,\-]*$")


@dataclass(frozen=True)
class Text(Setting):
    """A line of the learner's own. Escape it to show it."""

    most: int = 200

    def schema(self, kind: Any) -> CoreSchema:
        return core_schema.str_schema(max_length=self.most)

    def expected(self, whole: bool) -> str:
        return _("enter at most {most} characters", most=self.most)


def _split(value: Any) -> Any:
    return value.replace("，", ",").replace(",", " ").split() if isinstance(value, str) else value


class Settings(BaseModel):
    """What every lesson has. A rule that spans several settings raises UserError in a validator."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    # What a first visit opens on, where a default must stay as it is for the sake of older links.
    first_visit: ClassVar[Mapping[str, str]] = {}

    lang: Annotated[str, Choice(N_("Language"), LANGUAGES)] = "en"
    scene: Annotated[str, Name("")] = ""
    guide: Annotated[int, Number("", 0, 99)] = 0  # the step, or 0 to explore
    guide_answer: Annotated[str, Text("", private=True)] = ""
    guide_help: Annotated[int, Number("", 0, 2, private=True)] = 0
    guide_seed: Annotated[int, Number("", 0, 10**6, private=True)] = 0
    handout: Annotated[str, Name("")] = ""  # the lecture or homework whose step `guide` is
    handout_step: Annotated[int, Number("", 0, 99, private=True)] = 0  # to return to from Explore
    room: Annotated[str, Text("", 12)] = ""  # its code
    board: Annotated[str, Name("", transient=True)] = ""  # what the room's teacher has opened
    exercise: Annotated[str, Name("")] = ""  # the function being written
    mine: Annotated[bool, Toggle("", transient=True)] = False  # it drives the picture
    glossary: Annotated[str, Name("", transient=True)] = ""  # the term that was tapped
    listing: Annotated[bool, Toggle(N_("Show it as code"))] = False
    playing: Annotated[bool, Toggle("", transient=True)] = False
    sharing: Annotated[bool, Toggle("", transient=True)] = False
    source: Annotated[bool, Toggle("", transient=True)] = False
    present: Annotated[bool, Toggle("")] = False
    cover: Annotated[bool, Toggle(N_("Cover the result"))] = False
    hide: Annotated[str, Name("")] = ""
    lock: Annotated[str, Name("")] = ""

    @property
    def locked(self) -> frozenset[str]:
        """The settings that nothing on the page may change."""
        return _named(type(self), self.lock)

    @property
    def hidden_names(self) -> frozenset[str]:
        """The settings whose controls are left out."""
        return _named(type(self), self.hide)

    @property
    def barred(self) -> frozenset[str]:
        return self.locked | self.hidden_names


@lru_cache
def _named(model: type[Settings], names: str) -> frozenset[str]:
    return frozenset(names.split(",")) & {*own_names(model), "scene", "lang", "cover", "present"}


@cache
def declared(model: type[Settings]) -> dict[str, Setting]:
    """Each setting's declaration, by name."""
    return {name: field.metadata[0] for name, field in model.model_fields.items()}


@cache
def defaults(model: type[Settings]) -> dict[str, Any]:
    return {name: field.default for name, field in model.model_fields.items()}


@cache
def own_names(model: type[Settings]) -> tuple[str, ...]:
    """The names that a lesson adds to the common ones."""
    return tuple(name for name in model.model_fields if name not in Settings.model_fields)


@cache
def is_whole(model: type[Settings], name: str) -> bool:
    return model.model_fields[name].annotation in (int, tuple[int, ...])


@cache
def private_names(model: type[Settings]) -> tuple[str, ...]:
    return tuple(name for name, kind in declared(model).items() if kind.private)


@cache
def real_valued_names(model: type[Settings]) -> frozenset[str]:
    """The lesson's own numbers, without counts, choices and what is only pointed at."""
    reals, kinds = (float, tuple[float, ...]), declared(model)
    lasting = (name for name in own_names(model) if not kinds[name].transient)
    return frozenset(name for name in lasting if model.model_fields[name].annotation in reals)
