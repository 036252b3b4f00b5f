"""The settings, the graph that each scene makes of them, and the actions that change them."""

from typing import Annotated, NamedTuple, cast

from pydantic import Field, field_validator

from neuron_lab.draw.markup import subscript
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.settings import Choice, Number, Numbers, Settings, Text, declared
from neuron_lab.lesson.stages import Stages
from neuron_lab.lesson.state import State
from neuron_lab.lesson.typed_numbers import Typed
from neuron_lab.lesson.work import Work
from pages.graphs.expression import MOST_INPUTS, Expression, read_expression
from pages.graphs.passes import Passes, Stage, run_passes, stages_of

END = 99  # the last stage of any graph
VALUE = Number("", -1000, 1000, 0.1, slider=(-3, 3))
UNDER = {"slopes": N_("Slopes"), "changes": N_("Real changes")}
EXAMPLES = {
    "sigmoid(w*x + b)": (2, 0.5, -0.5),
    "(w*x - t)^2 / 2": (1.5, 2, 1),
    "x*x + x": (2,),
    "1 / (1 + exp(-x))": (0.5,),
    "-log(exp(a) / (exp(a) + exp(b)))": (1, 2),
}

Input = Annotated[int, Field(ge=0, lt=MOST_INPUTS)]


def _story(text: str, *settings: str) -> Expression:
    return read_expression(text)._replace(inputs=settings)


STORIES = {
    "apples": _story("a * b * t", "price", "count", "tax"),
    "oranges": _story("(a*b + c*d) * t", "price", "count", "orange_price", "oranges", "tax"),
    "voucher": _story("relu(a - b) * t", "bill", "voucher", "tax"),
    "fork": _story("a*n + n*b", "price", "guests", "orange_price"),
}


class Variable(NamedTuple):
    """An input as the learner meets it."""

    name: str
    kind: Number
    setting: str


class GraphSettings(Settings):
    price: Annotated[float, Number(N_("Apple price"), 0, 1000, 10, slider=(0, 200))] = 100
    count: Annotated[int, Number(N_("Apples"), 0, 100, slider=(0, 6))] = 2
    orange_price: Annotated[float, Number(N_("Orange price"), 0, 1000, 10, slider=(0, 200))] = 150
    oranges: Annotated[int, Number(N_("Oranges"), 0, 100, slider=(0, 6))] = 3
    tax: Annotated[float, Number(N_("Tax"), 0, 10, 0.1, slider=(1, 2))] = 1.1
    bill: Annotated[float, Number(N_("Bill"), 0, 1000, 10, slider=(0, 300))] = 200
    voucher: Annotated[float, Number(N_("Voucher"), 0, 1000, 10, slider=(0, 300))] = 50
    guests: Annotated[int, Number(N_("Guests"), 0, 100, slider=(0, 6))] = 4
    expression: Annotated[str, Text(N_("Expression"))] = "sigmoid(w*x + b)"
    values: Annotated[
        tuple[float, ...], Numbers(N_("Inputs"), VALUE.low, VALUE.high, 1, MOST_INPUTS)
    ] = (2.0, 0.5, -0.5)
    under: Annotated[str, Choice(N_("Under the edges"), UNDER)] = "slopes"
    checked: Annotated[int, Number(N_("Check the slope for"), 0, MOST_INPUTS - 1)] = 0
    change: Annotated[float, Number(N_("Raise it by"), 0.001, 100, log=True)] = 0.1
    stage: Annotated[int, Number("", 0, END)] = END
    glide: Annotated[float, Number("", 0, 1, transient=True)] = 0
    node: Annotated[int, Number("", -1, END, transient=True)] = -1  # the term that was clicked
    draft: Annotated[str, Text("", transient=True)] = ""  # refused text, kept to be mended

    @field_validator("expression")
    @classmethod
    def _readable(cls, text: str) -> str:
        read_expression(text)
        return text

    @property
    def graph(self) -> Expression:
        return STORIES.get(self.scene) or read_expression(self.expression)

    @property
    def inputs(self) -> tuple[float, ...]:
        if self.scene in STORIES:
            return tuple(float(getattr(self, name)) for name in self.graph.inputs)
        return (*self.values, *[1.0] * MOST_INPUTS)[: len(self.graph.inputs)]

    @property
    def variables(self) -> list[Variable]:
        if self.scene not in STORIES:
            return [Variable(subscript(name), VALUE, "values") for name in self.graph.inputs]
        kinds = {name: cast(Number, declared(type(self))[name]) for name in self.graph.inputs}
        return [Variable(_(kind.label), kind, name) for name, kind in kinds.items()]

    @property
    def passes(self) -> Passes:
        return run_passes(self.graph, self.inputs)

    @property
    def checked_input(self) -> int:
        return min(self.checked, len(self.inputs) - 1)

    @property
    def raised(self) -> Passes:
        """The same, after the checked input has really changed."""
        inputs = list(self.inputs)
        inputs[self.checked_input] += self.change
        return run_passes(self.graph, tuple(inputs))

    @property
    def reached(self) -> list[Stage]:
        return stages_of(self.graph)[: self.stage + 1]


Learner = State[GraphSettings, Work]


@changes(lambda s, args: [v.setting for i, v in enumerate(s.variables) if i == args.get("index")])
def move_input(state: Learner, index: Input, x: float, phase: str) -> None:
    for variable in state.settings.variables[index : index + 1]:
        if phase == "move":
            _put(state, index, round(round(x / variable.kind.step) * variable.kind.step, 6))
        if not state.guided:  # there, the words say which input is checked
            state.set_unlocked(checked=index)


@changes("values")
def set_value(state: Learner, index: Input, value: Typed) -> None:
    if not VALUE.low <= value <= VALUE.high:
        raise UserError(N_("{expected}."), expected=VALUE.expected(whole=False).capitalize())
    if index < len(state.settings.inputs):
        _put(state, index, value)


def _put(state: Learner, index: int, value: float) -> None:
    inputs, setting = state.settings.inputs, state.settings.variables[index].setting
    whole = (*inputs[:index], value, *inputs[index + 1 :])
    state.set(**{setting: whole if setting == "values" else value})


@changes("expression")
def write_expression(state: Learner, value: str) -> None:
    """An input keeps its value for as long as it keeps its name."""
    settings = state.settings
    try:
        state.set(expression=value, draft="")
    except UserError:
        return state.set(draft=value[:200] or " ")
    known = dict(zip(read_expression(settings.expression).inputs, settings.values, strict=False))
    values = tuple(known.get(name, 1.0) for name in read_expression(value).inputs)
    state.set_unlocked(values=values)


@changes("expression", "values")
def load_example(state: Learner, value: str) -> None:
    if value in EXAMPLES:
        state.load(expression=value, values=EXAMPLES[value])


def reconcile(state: Learner, before: GraphSettings | None) -> None:
    """Another graph opens whole, unless a guide's step says where it stands."""
    if before and before.graph != state.settings.graph:
        state.set_unlocked(node=-1, draft="", glide=0)
        if before.guide == state.settings.guide or not state.settings.guide:
            state.set_unlocked(stage=END, playing=False)


def _show(state: Learner, stage: int) -> None:
    every = stages_of(state.settings.graph)
    state.set(stage=END if stage == len(every) - 1 else stage, node=-1)
    if stage >= every.index(Stage("turn")):
        state.set_unlocked(under="slopes")


def stages(settings: GraphSettings) -> Stages:
    return Stages(len(settings.reached) - 1, len(stages_of(settings.graph)) - 1, 0.7, _show)


@changes("stage")
def step(state: Learner, by: Annotated[int, Field(ge=-1, le=1)]) -> None:
    now = stages(state.settings)
    now.go(state, now.now + by)


@changes("stage")
def play_passes(state: Learner) -> None:
    stages(state.settings).play(state)


def tick(state: Learner, dt: float) -> None:
    stages(state.settings).tick(state, dt)
