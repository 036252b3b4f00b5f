"""Starting, pausing, stepping and stopping a run, and moving it in and out as a file."""

import secrets
from collections.abc import Mapping
from typing import Any

from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from neuron_lab.lesson.state import Download
from neuron_lab.runs.executor import offload
from neuron_lab.runs.run import Run
from neuron_lab.runs.trainer import RUNS, Goal, Training, keep_training
from pages.training.checkpoint import on_show, show
from pages.training.examples import EXAMPLES, ExampleName
from pages.training.files import network_file
from pages.training.networks import (
    example_goal,
    is_playing,
    keep_run,
    kept_run,
    own_training,
    replay,
    replay_further,
)
from pages.training.settings import (
    MAX_STEPS,
    NEWEST,
    USUAL,
    Learner,
    OwnRun,
    TrainingSettings,
    as_settings,
)

USUAL_RATES = {"sgd": 0.8, "momentum": USUAL.rate, "adam": 0.005}


def play_or_pause(state: Learner) -> None:
    if is_playing(own_training(state)):
        _rest(state)
    else:
        _play(state, _step_reached(state))


def step_once(state: Learner) -> None:
    _train(state, _step_reached(state) + 1)


def stop(state: Learner) -> None:
    """The network stays, but Play will start a new one."""
    _rest(state, stopped=True)


def watch(state: Learner) -> None:
    """Train the run of a guide's step, from its start."""
    state.set(started=True)
    show(state, example=False)
    replay(state, example_goal(state), 0)
    keep_training()


def wait_for_a_new_start(state: Learner, before: TrainingSettings | None) -> None:
    """Other settings make another run, which a guide trains only when it is asked to."""
    now = state.settings
    same_step = before and before.started and before.guide == now.guide
    if now.started and (not now.guide or (before and same_step and before.config != now.config)):
        state.set_unlocked(started=False)


def _step_reached(state: Learner) -> int:
    """Where training goes on from. A press of Step counts even while it is being worked on."""
    kept, own = kept_run(state), own_training(state)
    if not (kept and own) or kept.stopped or own.run.diverged:
        return 0
    step = own.run.step if is_playing(own) else kept.goal
    return step if kept.config == state.settings.config else 0


def _play(state: Learner, start: int) -> None:
    config = state.settings.config
    span = state.settings.epochs * config.steps_per_epoch
    goal = min((start // span + 1) * span, MAX_STEPS)
    _train(state, goal)
    replay(state, Goal(config, goal), start)


def _train(state: Learner, goal: int) -> None:
    settings, replaced = state.settings, kept_run(state)
    keep_run(
        state, OwnRun(config=settings.config, epochs=settings.epochs, goal=min(goal, MAX_STEPS))
    )
    show(state, example=False)
    keep_training()
    if replaced and replaced.file:
        state.notice = _("This takes the place of the network from your file. Undo brings it back.")


def _rest(state: Learner, stopped: bool = False) -> None:
    kept, own = kept_run(state), own_training(state)
    if kept and kept.config and own:
        keep_run(state, kept.model_copy(update={"goal": own.run.step, "stopped": stopped}))


def _example_settings(settings: TrainingSettings, args: Mapping[str, Any]) -> dict[str, Any]:
    """Those that differ from the present ones. Without a name, only the distortion is kept."""
    example = EXAMPLES.get(str(args.get("name")))
    distorted = EXAMPLES["overfit"].config._replace(distortion=settings.distortion)
    config, epochs = (
        example.config if example else distorted,
        (example or EXAMPLES["overfit"]).epochs,
    )
    return dict(as_settings(config, epochs).items() - settings.for_training.items())


@changes(_example_settings)
def train_example(state: Learner, name: ExampleName) -> None:
    if name == "overfit" and state.settings.pair != "few":
        state.set(scene="overfit")
    state.load(**_example_settings(state.settings, {"name": name}))
    _play(state, 0)


@changes(_example_settings)
def train_distorted(state: Learner) -> None:
    """The overfitting example with the learner's distortion, which remains their own doing."""
    visit = state.visit
    state.load(**_example_settings(state.settings, {}))
    state.visit = visit
    _play(state, 0)


def choose_optimiser(state: Learner, value: str) -> None:
    """A rate that suits one optimiser ruins another, so the rate changes with it."""
    before = state.settings.optimiser
    state.set(optimiser=value)
    if state.settings.optimiser != before and "rate" not in state.settings.barred:
        state.set(rate=USUAL_RATES.get(state.settings.optimiser, 0.05))


def follow(state: Learner) -> None:
    """Workers do the training. The view that comes next shows how far they are."""
    replay_further(state)
    keep_training()


def draw_for_it(state: Learner) -> None:
    """A learner who has no network yet keeps the one that they trained in the guide."""
    settings, shown = state.settings, on_show(state)
    if settings.guide and not kept_run(state):
        goal = example_goal(state).step
        keep_run(state, OwnRun(config=settings.config, epochs=settings.epochs, goal=goal))
    point = shown.point if shown.is_own and shown.rewound else NEWEST
    state.destination = "digits", f"scene=draw&network=own&point={point}"


async def download_network(state: Learner) -> None:
    shown = on_show(state)
    step = f"_step_{shown.score.step if shown.score else 0}" if shown.config else ""
    content = await offload(network_file, shown.network)
    state.download = Download(f"neuron_lab_network{step}.npz", "application/octet-stream", content)


def accept_network(state: Learner, run: Run) -> None:
    RUNS.put(name := secrets.token_hex(16), Training(run), "file")
    keep_run(state, OwnRun(file=name))
    show(state, example=False)
    state.notice = _("Loaded a {sizes} network.", sizes="-".join(map(str, run.network.sizes)))
