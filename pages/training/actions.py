"""Starting, pausing, stepping and stopping a run, and moving it in and out as a file."""

from dataclasses import replace
from typing import Any, Literal

from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.state import Download
from neuron_lab.runs.executor import offload
from neuron_lab.runs.reader import ReaderConfig
from neuron_lab.runs.run import Run, new_run
from neuron_lab.runs.trainer import change_run, run_of
from nncore.network import Network
from pages.training.examples import EXAMPLES, worked_example
from pages.training.files import network_file
from pages.training.moment import moment_of, show
from pages.training.settings import MAX_STEPS, NEWEST, USUAL, Learner, as_settings

USUAL_RATES = {"sgd": 0.8, "momentum": USUAL.rate, "adam": 0.005}


def is_playing(run: Run | None) -> bool:
    return bool(run and run.busy and run.goal > run.step and not run.stepping)


def can_go_on(state: Learner, run: Run | None) -> bool:
    return bool(run and run.optimiser and run.recipe == state.settings.recipe)


def play_or_pause(state: Learner) -> None:
    if is_playing(run_of(state.token)):
        _rest(state)
    else:
        _train(state)


def step_once(state: Learner) -> None:
    _train(state, stepping=True)


def stop(state: Learner) -> None:
    """The network stays, but Play will start a new one."""
    _rest(state, optimiser=None)


def train_example(state: Learner, name: Literal["reader", "overfit", "linear"]) -> None:
    _train_recipe(state, EXAMPLES[name].recipe, EXAMPLES[name].epochs)


def train_distorted(state: Learner) -> None:
    """The overfitting example, with only the distortion changed."""
    _title, recipe, epochs = EXAMPLES["overfit"]
    _train_recipe(state, recipe._replace(distortion=state.settings.distortion), epochs)


def _train_recipe(state: Learner, recipe: ReaderConfig, epochs: int) -> None:
    state.load(**as_settings(recipe), epochs=epochs)
    _train(state, afresh=True)


def train_again(state: Learner) -> None:
    if state.work.recipe:
        state.set(**as_settings(state.work.recipe))
        _train(state, afresh=True, goal=state.work.goal)


def _train(state: Learner, *, afresh: bool = False, stepping: bool = False, goal: int = 0) -> None:
    recipe = state.settings.recipe
    span = state.settings.epochs * recipe.steps_per_epoch

    def aim(run: Run | None) -> Run:
        if run is None or afresh or not can_go_on(state, run):
            run = new_run(recipe)
        end = goal or (run.step // span + 1) * span
        if stepping:  # a press counts even if the last one is still being worked on
            end = (run.goal if run.stepping else run.step) + 1
        return replace(run, goal=min(end, MAX_STEPS), stepping=stepping, trouble=None)

    run = change_run(state.token, aim)
    state.keep(recipe=recipe, goal=run.goal if run else 0, loaded=False)
    show(state, example=False)


def _rest(state: Learner, **changes: Any) -> None:
    if run := change_run(state.token, lambda run: run and replace(run, goal=run.step, **changes)):
        state.keep(goal=run.goal)


def choose_optimiser(state: Learner, value: str) -> None:
    """A rate that suits one optimiser ruins another, so the rate changes with it."""
    before = state.settings.optimiser
    state.set(optimiser=value)
    if state.settings.optimiser != before and "rate" not in state.settings.barred:
        state.set(rate=USUAL_RATES[state.settings.optimiser])


def follow(state: Learner) -> None:
    """Workers do the training. Asking again is enough to show how far they are."""
    worked_example(state).start()


def _own_point(state: Learner) -> int:
    moment = moment_of(state)
    return moment.point if moment.own and moment.rewound else NEWEST


def draw_for_it(state: Learner) -> None:
    state.destination = "digits", f"scene=draw&network=own&point={_own_point(state)}"


async def download_network(state: Learner) -> None:
    if (run := run_of(state.token)) is None:
        raise UserError(N_("There is no network to download yet."))
    content = await offload(network_file, run.network_at(_own_point(state)))
    state.download = Download("neuron_lab_network.npz", "application/octet-stream", content)


def accept_network(state: Learner, network: Network) -> None:
    change_run(state.token, lambda _old: Run(network))
    state.keep(recipe=None, goal=0, loaded=True)
    show(state, example=False)
    state.notice = _("Loaded a {sizes} network.", sizes="-".join(map(str, network.sizes)))
