"""What every scene has: the buttons, the counter, the settings, and the run's state in words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from markupsafe import Markup

from neuron_lab.draw.markup import attributes, fixed, note, percent, progress_bar, tag
from neuron_lab.draw.reveal import html_part
from neuron_lab.lesson.controls import button, control, group, upload_button
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import Repeat, View
from neuron_lab.runs.executor import warm_up
from neuron_lab.runs.presence import present_tabs
from neuron_lab.runs.reader import unpack_digits
from neuron_lab.runs.store import FULL
from neuron_lab.runs.trainer import CROWD, runs_in_training
from pages.training import actions
from pages.training.checkpoint import Shown, on_show, show
from pages.training.examples import EXAMPLES, WORKED
from pages.training.networks import bring_back_settings, hold_runs, is_playing, kept_run
from pages.training.settings import FEW_IMAGES, Learner

UPLOAD_KEY = "network_upload"


def with_runs(draw: Callable[[Learner, Shown], View]) -> Callable[[Learner], View]:
    """A scene's view, which is given the runs and repeats itself while they train."""

    def view(state: Learner) -> View:
        if len(present_tabs()) > CROWD:  # a class, which will press Play together
            warm_up(unpack_digits)
        bring_back_settings(state)
        has_room, shown = hold_runs(state), on_show(state)
        drawn = draw(state, shown)
        if not has_room:
            return replace(drawn, working=[note(_(FULL))], repeat=Repeat(actions.follow, 2000))
        if not (shown.example.busy or (shown.own and shown.own.busy)):
            return drawn
        milliseconds = 500 if state.reduced_motion else 100
        if (runs := runs_in_training()) > CROWD:
            words = _("The server is training {runs} networks, each in turn.", runs=runs)
            drawn.working = [note(words), *drawn.working]
            # Tabs that asked in step would all be answered ahead of someone's drag.
            milliseconds = (400 if shown.run.step else 200) + hash(state.token) % 300
        return replace(drawn, repeat=Repeat(actions.follow, milliseconds))

    return view


def scene_view(
    state: Learner,
    shown: Shown,
    picture: Sequence[Markup],
    remarks: Sequence[str],
    first: Sequence[str],
    tools: Sequence[Markup] = (),
    own_controls: Sequence[Markup] = (),
) -> View:
    """`first` names the settings that matter in this scene. The others fold away."""
    advice = _advice(state, shown)
    if state.guided:
        draw = button(_("Draw for your network"), actions.draw_for_it, cls="primary")
        return View(
            picture,
            _summary(state, shown),
            _guide_toolbar(state, shown),
            [html_part(state, "draw", draw), *own_controls],
            [note(words) for words in remarks],
            [_setting(state, name) for name in state.settings.for_training],
        )
    return View(
        picture=picture,
        summary=_summary(state, shown),
        toolbar=[*_toolbar(state, shown), *tools],
        controls=[
            *own_controls,
            tag("span", _("What Play will train"), cls="label over"),
            *(_setting(state, name) for name in first),
            group(
                _("The network on show"),
                button(_("Draw for it"), actions.draw_for_it, disabled=not shown.is_own),
                button(_("Download"), actions.download_network),
                upload_button(_("Load"), UPLOAD_KEY),
            ),
        ],
        working=[note(words) for words in ([advice] if advice else remarks)],
        more=[_setting(state, name) for name in state.settings.for_training if name not in first],
    )


def is_cramped(state: Learner) -> bool:
    """On a phone, a guide's words and question leave room for only a small picture."""
    return state.guided and state.narrow


def example_leads(state: Learner) -> bool:
    """Whether the scene's own button is the one to press, since Play would use too many images."""
    return state.settings.pair == "few" and state.settings.images > FEW_IMAGES


def example_button(name: str, leading: bool = False) -> Markup:
    return button(
        _(EXAMPLES[name].title), actions.train_example, cls="primary" * leading, name=name
    )


def examples(*names: str) -> Markup:
    return group(_("Train an example"), *map(example_button, names))


def _setting(state: Learner, name: str) -> Markup:
    return control(state, name, actions.choose_optimiser if name == "optimiser" else None)


def _counter(step: int, epoch: float, words: str = "") -> Markup:
    words = words or _("Epoch {epoch}, step {step}", epoch=fixed(epoch), step=f"{step:,}")
    return tag("span", words, data_testid="epoch", data_epoch=f"{epoch:.4f}")


def _guide_toolbar(state: Learner, shown: Shown) -> list[Markup]:
    """A step's run ends by itself, so one button is enough."""
    busy, step = state.settings.started and shown.training.busy, shown.run.step
    cls, testid = "play" + " primary" * (not step), attributes(data_testid="play")
    start = button(_("Train"), actions.watch, cls=cls, disabled=busy, attrs=testid)
    return [start, _counter(step, shown.epochs(step))]


def _toolbar(state: Learner, shown: Shown) -> list[Markup]:
    own, kept, playing = shown.own, kept_run(state), is_playing(shown.own)
    label, style = (_("Pause"), "pause") if playing else (_("Play"), "play")
    style += " primary" * (playing or not example_leads(state))
    step = own.run.step if own else 0
    epoch = step / kept.config.steps_per_epoch if kept and kept.config else 0
    words = ""
    if not shown.is_own:
        words = _("On show: a worked example")
    elif not shown.config:
        words = _("On show: your file")
    counter = _counter(step, epoch, words)
    if own and playing and shown.is_own:
        counter += progress_bar(step / own.goal, _("Progress"))
    elif own:
        other = _("Example") if shown.is_own else _("Yours")
        counter += button(other, show, cls="quiet", example=shown.is_own)
    return [
        button(label, actions.play_or_pause, cls=style, attrs=attributes(data_testid="play")),
        button(_("Step"), actions.step_once, disabled=playing),
        button(_("Stop"), actions.stop, disabled=not (own and kept and kept.can_go_on)),
        tag("div", counter, cls="counter"),
    ]


def _summary(state: Learner, shown: Shown) -> str:
    score = shown.score
    if shown.training.failed:
        return _("The server could not finish a step of training. It will try again shortly.")
    if score is None:
        return _("Fetching the images…")
    shares = {"seen": percent(score.train_accuracy), "unseen": percent(score.test_accuracy)}
    if shown.rewound:
        return _(
            "After step {step} it got {seen} of its training images right, and {unseen} of the test images.",
            step=f"{score.step:,}",
            **shares,
        )
    if shown.run.diverged:
        return _("The weights grew without bound, so training stopped. Try a lower learning rate.")
    if not (shown.is_own or state.guided):
        return _(
            "This example, with {example}, gets {seen} of its training images right, and {unseen} of the test images.",
            example=_(WORKED[state.settings.pair].feature),
            **shares,
        )
    if shown.config is None:
        return _("The network from your file gets {unseen} of the test images right.", **shares)
    return _(
        "It gets {seen} of its training images right, and {unseen} of the test images.", **shares
    )


def _advice(state: Learner, shown: Shown) -> str:
    """What the learner must know before pressing Play, if anything."""
    kept = kept_run(state)
    if kept and kept.file and not shown.own:
        return _("The server no longer has the network from your file. Load it again.")
    if not (kept and shown.is_own):
        return ""
    if kept.config and kept.config != state.settings.config:
        return _("The settings have changed. They will train a new network, in place of this one.")
    if shown.run.diverged or not kept.can_go_on:
        return _("This network trains no further. Play starts a new one in its place.")
    return ""
