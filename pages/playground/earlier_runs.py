"""Which of the learner's runs belongs to the settings, and a menu that brings back the others."""

from contextlib import suppress
from typing import Any

from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, short
from neuron_lab.lesson.cache import Slot, shared_cache
from neuron_lab.lesson.controls import menu
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import N_, UserError, _
from neuron_lab.lesson.vocabulary import ACTIVATION_NAMES, OPTIMISER_NAMES
from pages.playground.runs import first_run, saved_run
from pages.playground.settings import DATA_NAMES, FEATURE_NAMES, PlaygroundSettings
from pages.playground.work import Learner, RunState, new_key

_setup = Slot[str]()


def reconcile(state: Learner, before: PlaygroundSettings | None) -> None:
    """A link gives only the run that it leads to. A change on the page may return to any that fits."""
    sheets, runs = state.work.sheets, state.work.runs
    if sheets and state.settings.data == "own" and state.settings.sheet not in sheets:
        state.set(sheet=max(sheets, key=lambda key: sheets[key].saved))
    settings, setup, named = state.settings, first_run(state).setup, runs.get(state.settings.run)
    # A run that has not begun stays on show after Restart, but not once the set-up has changed.
    earlier_setup, fresh = _setup.get(state) or setup, before is None or before.run != settings.run
    _setup.set(state, setup)
    if named.run.setup == setup if named else settings.run and (fresh or earlier_setup == setup):
        return
    if settings.guide:  # a step neither shows nor trains a run from elsewhere
        state.set(run=new_key())
        return

    def fits(run: RunState) -> bool:
        as_linked = run.tuning == settings.tuning and (settings.data == "own" or not run.touched)
        return run.setup == setup and (as_linked or before is not None or not state.visit.origin)

    fitting = [key for key, saved in runs.items() if fits(saved.run)]
    state.set(run=max(fitting, key=lambda key: runs[key].saved) if fitting else new_key())
    if before and named and named.run.epoch and not fitting and not state.notice:
        state.notice = _("This starts a new run. The last one is kept under “Earlier runs”.")


def bring_back_run(state: Learner, value: str) -> None:
    if saved := state.work.runs.get(value):
        settings, sheets = _settings_of(saved.run.setup), state.work.sheets
        origin = settings.pop("sheet")
        if settings["data"] == "own":
            settings["sheet"] = next((key for key in sheets if sheets[key].origin == origin), "")
        if saved.run.steps:
            settings |= dict(zip(("rate", "l1", "l2"), saved.run.tuning, strict=True))
        state.set(**settings, run=value, playing=False, picked="", pointed="")
        if not saved_run(state):
            raise UserError(N_("The points of that run have been changed or replaced."))


def _settings_of(setup: str) -> dict[str, Any]:
    """What `first_run` wrote into a run's `setup`. The sheet is given by its origin."""
    data, *words, activation, _output, optimiser, batch, origin = setup.split(" ")
    features = [word for word in words if word in FEATURE_NAMES]
    first = words.index(features[0])
    names = ("test", "seed") if data == "own" else ("classes", "points", "noise", "test", "seed")
    return dict(zip(names, words[:first], strict=True)) | {
        "data": data,
        "sheet": origin,
        "features": features,
        "hidden": words[first + len(features) + 1 : -1],
        "activation": activation,
        "optimiser": optimiser,
        "batch": batch,
    }


def run_menu(state: Learner) -> Markup:
    shown, runs = saved_run(state), state.work.runs
    keys = [key for key in sorted(runs, key=lambda key: -runs[key].saved) if runs[key] is not shown]
    return _menu(tuple((key, runs[key].run) for key in keys)) if keys else NOTHING


@shared_cache()
def _menu(runs: tuple[tuple[str, RunState], ...]) -> Markup:
    options = {"": _("Bring back…")}
    for key, run in runs:
        with suppress(ValueError, IndexError, KeyError):  # spoilt in the browser's storage
            options[key] = _title(run, _settings_of(run.setup))
    return menu(options, "", _("Earlier runs"), gesture("input", bring_back_run))


def _title(run: RunState, settings: dict[str, Any]) -> str:
    return _(
        "{data}, epoch {epoch}: layers {hidden}, {activation}, {optimiser}, η = {rate}, batch {batch}",
        data=_(DATA_NAMES[settings["data"]]),
        epoch=run.epoch,
        hidden="-".join(settings["hidden"]) or 0,
        activation=_(ACTIVATION_NAMES[settings["activation"]]),
        optimiser=_(OPTIMISER_NAMES[settings["optimiser"]]),
        rate=short(run.tuning[0]),
        batch=settings["batch"],
    )
