"""What every scene has: the buttons, the counter, the settings, and the run's state in words."""

from collections.abc import Sequence

from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING, attributes, fixed, note, percent, progress_bar, row, tag
from neuron_lab.lesson.controls import button, control, group, upload_button
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.parts import Repeat, View
from neuron_lab.runs.run import Run
from neuron_lab.runs.trainer import place_in_line, run_of
from pages.training import actions
from pages.training.examples import BY_HEART, EXAMPLES, FEW_IMAGES, worked_example
from pages.training.moment import Moment, show
from pages.training.settings import CONFIG_SETTINGS, Learner

UPLOAD_KEY = "network_upload"
TROUBLES = {
    "diverged": N_(
        "The weights grew without bound, so training stopped. Try a lower learning rate."
    ),
    "failed": N_("The server could not finish a step of training. Play tries again."),
    "left": N_("Training paused because this tab was closed or out of reach. Play goes on."),
}


def scene_view(
    state: Learner,
    moment: Moment,
    picture: Sequence[Markup],
    remarks: Sequence[Markup],
    first: Sequence[str],
    tools: Sequence[Markup] = (),
    own_controls: Sequence[Markup] = (),
) -> View:
    """`first` names the settings that matter in this scene. The others fold away."""
    run = run_of(state.token)
    rest = [name for name in (*CONFIG_SETTINGS, "epochs") if name not in first]
    busy = (run and run.busy) or worked_example(state).result is None
    advice = _advice(state, run) if moment.own or not run else NOTHING
    return View(
        picture=picture,
        summary=_summary(state, moment),
        toolbar=[*_toolbar(state, run, moment.own), *tools],
        controls=[
            *own_controls,
            tag("span", _("What Play will train"), cls="label over"),
            *(_setting(state, name) for name in first),
            _keeping(run),
        ],
        working=[advice] if advice else remarks,
        more=[_setting(state, name) for name in rest],
        repeat=Repeat(actions.follow, 500 if state.reduced_motion else 100) if busy else None,
    )


def example_leads(state: Learner) -> bool:
    """Whether the scene's own button is the one to press, since Play would use too many images."""
    return worked_example(state) is BY_HEART and state.settings.images > FEW_IMAGES


def example_button(name: str, leading: bool = False) -> Markup:
    return button(
        _(EXAMPLES[name].title), actions.train_example, cls="primary" * leading, name=name
    )


def examples(*names: str) -> Markup:
    return group(_("Train an example"), *map(example_button, names))


def _setting(state: Learner, name: str) -> Markup:
    return control(state, name, actions.choose_optimiser if name == "optimiser" else None)


def _toolbar(state: Learner, run: Run | None, own: bool) -> list[Markup]:
    playing = actions.is_playing(run)
    label, style = (_("Pause"), "pause") if playing else (_("Play"), "play")
    style += " primary" * (playing or not example_leads(state))
    step, epoch = (run.step, run.epochs(run.step)) if run else (0, 0)
    words = _("Epoch {epoch}, step {step}", epoch=fixed(epoch), step=f"{step:,}")
    words = words if own else _("On show: a worked example")
    counter = tag("span", words, data_testid="epoch", data_epoch=f"{epoch:.4f}")
    bar = progress_bar(step / run.goal if run and run.goal else 0, _("Progress"))
    other = button(_("Example") if own else _("Yours"), show, cls="quiet", example=own)
    return [
        button(label, actions.play_or_pause, cls=style, attrs=attributes(data_testid="play")),
        button(_("Step"), actions.step_once, disabled=playing),
        button(_("Stop"), actions.stop, disabled=not (run and run.optimiser)),
        tag("div", counter, bar if playing and own else other if run else NOTHING, cls="counter"),
    ]


def _keeping(run: Run | None) -> Markup:
    return group(
        _("Your network"),
        button(_("Draw for it"), actions.draw_for_it, disabled=not run),
        button(_("Download"), actions.download_network, disabled=not run),
        upload_button(_("Load"), UPLOAD_KEY),
    )


def _summary(state: Learner, moment: Moment) -> str:
    run, score = moment.run, moment.score
    if moment.own and run.busy and (place := place_in_line(state.token)):
        return _("Others are training. You are number {place} in the queue.", place=place)
    if run.trouble:
        return _(TROUBLES[run.trouble])
    if score is None:
        return _("Fetching the images…")
    shares = {"seen": percent(score.train_accuracy), "unseen": percent(score.test_accuracy)}
    if moment.rewound:
        return _(
            "After step {step} it read {seen} of its training images, and {unseen} of the test images.",
            step=f"{score.step:,}",
            **shares,
        )
    if not moment.own:
        return _(
            "This example, with {example}, reads {seen} of its training images and {unseen} of the test images.",
            example=_(worked_example(state).name),
            **shares,
        )
    if run.recipe is None:
        return _("The network from your file reads {unseen} of the test images.", **shares)
    return _("It reads {seen} of its training images, and {unseen} of the test images.", **shares)


def _advice(state: Learner, run: Run | None) -> Markup:
    """What the learner must know before pressing Play, if anything."""
    if run is None and state.work.recipe:
        words = _(
            "The server has no network for this tab: it restarted, or the network expired or is in another tab."
        )
        again = button(_("Train it again from the same seed"), actions.train_again)
        return row(words, again, cls="centre")
    if run is None and state.work.loaded:
        return note(_("The server no longer has the network from your file. Load it again."))
    if run and run.recipe and run.recipe != state.settings.recipe:
        return note(
            _("The settings have changed. They will train a new network, in place of this one.")
        )
    if run and not run.optimiser:
        return note(_("This network trains no further. Play starts a new one in its place."))
    return NOTHING
