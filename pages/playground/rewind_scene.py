"""Going back through a run, and comparing it with another."""

from pages.playground.curves import loss_chart, timeline
from pages.playground.panels import scene_view
from pages.playground.plot import plot
from pages.playground.running import hop, pin, unpin
from pages.playground.runs import checkpoints, current_run
from pages.playground.work import Learner
from ui.controls import button, group
from ui.language import _
from ui.lesson import View
from ui.markup import note


def compare(state: Learner) -> View:
    runs, run, name = checkpoints(state), current_run(state), state.work.pinned_name
    if not run.steps and len(runs) == 1:
        remark = _(
            "Press Play to make a run. An epoch is one pass through all the training points."
        )
    elif run.epoch > 2 and len(runs) == 2:
        remark = _(
            "The checkpoints between are gone. Restart trains again from the same first weights."
        )
    elif run.steps < runs[-1].steps:
        remark = _(
            "Play goes on from here and replaces what came after. Pin the curve first to keep it."
        )
    else:
        remark = _("Pin this curve, change something, and play again to compare the two.")
    hops = group(
        _("Checkpoint"),
        button(_("Earlier"), hop, by=-1),
        button(_("Later"), hop, by=1),
    )
    pins = group("", button(_("Pin this curve"), pin), button(_("Unpin"), unpin, disabled=not name))
    return scene_view(
        state,
        picture=[*plot(state), loss_chart(state, 260 if state.narrow else 390), timeline(state)],
        working=[note(remark), note(_("Pinned, in pale lines: {name}", name=name) if name else "")],
        main=[hops, pins, "optimiser", "rate", "stop_epoch", "stop_loss", "log"],
    )
