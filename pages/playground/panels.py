"""The controls and remarks that several scenes share."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, fixed, note, percent, short, tag
from neuron_lab.draw.reveal import html_part
from neuron_lab.lesson.cache import shared_cache
from neuron_lab.lesson.controls import button, control, group, menu, play_button
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from pages.playground.curves import shows_test_score
from pages.playground.data_picker import data_picker
from pages.playground.dataset import dataset
from pages.playground.earlier_runs import run_menu
from pages.playground.exports import save_network_file, save_points, save_predictor
from pages.playground.presets import PRESETS, SETUP, load_preset, preset_in_use
from pages.playground.preview import SCENES, preview_job
from pages.playground.render_cache import rendered, scores
from pages.playground.running import BATCH_SPEEDS, recover, repeat, restart, step
from pages.playground.runs import changed_midway, checkpoints, current_curve, current_run
from pages.playground.settings import MANY_CLASSES
from pages.playground.sheets import sheet_menu
from pages.playground.work import Learner

PATIENCE = 100  # epochs, before a run is called stuck
FOLDED = *SETUP, "seed", "speed", "stop_epoch", "stop_loss", "show_test", "sharp"


def scene_view(
    state: Learner,
    picture: Sequence[Markup],
    working: Sequence[Markup],
    main: Sequence[str | Markup],
    below: Sequence[Markup] = (),
    summary: str = "",
) -> View:
    """`main` holds controls or the names of settings. The other settings are folded away."""
    shown = {item for item in main if not isinstance(item, Markup)}
    return View(
        picture=picture,
        summary=summary or _summary(state),
        toolbar=[play_button(state), _buttons(state), _counter(state)],
        controls=[
            *(item if isinstance(item, Markup) else _setting(state, item) for item in main),
            run_menu(state),
        ],
        working=[_warning(state), *working, _mismatch(state)],
        more=[
            *(_setting(state, name) for name in FOLDED if name not in shown),
            _downloads(),
        ],
        below=below,
        repeat=repeat(state),
    )


def _setting(state: Learner, name: str) -> Markup:
    data = state.settings.data
    idle = (name == "classes" and data not in MANY_CLASSES) or (
        name in ("points", "noise") and data == "own"
    )
    if name == "data":
        return data_picker(state) + sheet_menu(state)
    return NOTHING if idle else control(state, name)


def _buttons(state: Learner) -> Markup:
    if state.guided:  # where "Step" could be taken for the guide's next step
        return html_part(state, "step", button(_("Take a step"), step))
    return button(_("Step"), step) + button(_("Restart"), restart)


@shared_cache()
def _downloads() -> Markup:
    return group(
        _("Download"),
        button(_("Network (.npz)"), save_network_file),
        button(_("Points (.csv)"), save_points),
        button(_("NumPy script (.zip)"), save_predictor),
    )


def _counter(state: Learner) -> Markup:
    run, size = current_run(state), state.settings.batch
    count = f"{run.epoch:,}"
    words = _("Epoch {epoch}", epoch=count)
    detail = ""
    if state.settings.speed in BATCH_SPEEDS:
        total = dataset(state).batches(size)
        detail = _(" + {done} of {total} mini-batches", done=run.used // size, total=total)
    return tag("p", tag("b", words), detail, cls="epoch", data_testid="epoch", data_epoch=run.epoch)


def preset_menu(state: Learner) -> Markup:
    return _preset_menu(preset_in_use(state.settings))


@shared_cache()
def _preset_menu(chosen: str) -> Markup:
    options = {"": _("Your own set-up")} | {key: _(preset.title) for key, preset in PRESETS.items()}
    return menu(options, chosen, _("Examples"), gesture("input", load_preset))


def _summary(state: Learner) -> str:
    data, parts = dataset(state), []
    if not data.training:
        return _("There are no points yet.")
    training, test = rendered(state, scores)
    sides = [(_("Training"), training), (_("Test"), test)][: 1 + shows_test_score(state)]
    for side, score in sides:
        loss = fixed(score.loss, 3) if score.loss >= 0.001 else short(score.loss, 1)
        if data.classes:
            parts.append(
                _(
                    "{side}: loss {loss}, {share} right",
                    side=side,
                    loss=loss,
                    share=percent(score.accuracy),
                )
            )
        else:
            parts.append(_("{side}: loss {loss}", side=side, loss=loss))
    return "\u2003".join(parts)  # a wide space, as a dot would dangle where the line wraps


def _warning(state: Learner) -> Markup:
    run, data = current_run(state), dataset(state)
    if run.diverged:
        words = _(
            "Training diverged: at η = {rate} the steps overshoot, and the weights grow without bound. Lower η.",
            rate=short(run.tuning[0], 5),
        )
        return tag(
            "p",
            tag("span", words, cls="bad"),
            " ",
            button(_("Back to the last good state"), recover),
            role="alert",
        )
    if not data.training:
        return note(
            _(
                "Paint points or open a table under “Your data”. A link does not carry anyone's own points."
            )
        )
    if data.classes and data.t[: data.training].any(axis=0).sum() < 2:
        return note(
            _("The training points are all of one class, so there is nothing to tell apart.")
        )
    if state.settings.activation == "step" and state.settings.hidden:
        return note(_("The step function has no slope, so only the last layer can learn."))
    if is_stuck(state):
        return note(
            _(
                "This run is stuck: the loss has all but stopped falling. Try another random seed, another η, or more neurons."
            )
        )
    return NOTHING


def is_stuck(state: Learner) -> bool:
    """Far from right, and hardly better over the last half of the run. Noise has a floor of its own."""
    settings, curve, run = state.settings, current_curve(state), current_run(state)
    so_far, preset = curve[curve[:, 0] <= run.epoch, 1], PRESETS.get(preset_in_use(settings))
    if run.epoch < PATIENCE or len(so_far) < 8 or (preset and preset.fails):
        return False
    halfway, lately = (part.mean() for part in np.array_split(so_far, 8)[3::4])
    training = rendered(state, scores)[0]
    enough = 0.8 if settings.data == "own" or settings.noise else 0.95
    poor = training.accuracy < enough if dataset(state).classes else lately > 0.5 * so_far[0]
    return bool(poor and lately > 0.95 * halfway)


def _retuned(state: Learner) -> bool:
    last = checkpoints(state)[-1]
    return last.steps > 0 and last.tuning != state.settings.tuning


def _mismatch(state: Learner) -> Markup:
    """Where the link or the timeline does not match the run on show."""
    if state.settings.data == "own" and dataset(state).training:
        return note(
            _("The link leaves out your points and this network: they stay in this browser.")
        )
    if preview_job(state):  # about to be made again with the new settings
        return NOTHING
    if state.settings.scene in SCENES and not state.settings.playing and _retuned(state):
        return note(_("The timeline was made with earlier settings. Restart shows the new ones."))
    if changed_midway(state):
        return note(_("The link leaves out the changes you made during this run."))
    return NOTHING
