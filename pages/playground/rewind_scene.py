"""Going back through a run, and comparing it with another."""

from neuron_lab.draw.markup import note
from neuron_lab.lesson.controls import button, group
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from pages.playground.panels import scene_view
from pages.playground.plot import plot
from pages.playground.preview import followed, preview_job
from pages.playground.running import pin, unpin
from pages.playground.runs import checkpoints, current_run
from pages.playground.timeline import timeline
from pages.playground.work import Learner


def compare(state: Learner) -> View:
    runs, run, name = checkpoints(state), current_run(state), state.work.pinned_name
    if preview_job(state) or followed(state):
        remark = _("This is where training will lead. Change η, and the curves change with it.")
    elif run.epoch > 2 and len(runs) == 2:
        remark = _(
            "The checkpoints between are gone. Restart trains again from the same first weights."
        )
    elif run.steps < runs[-1].steps:
        remark = _(
            "Play goes on from here and replaces what came after. Pin the curve first to keep it."
        )
    else:
        remark = _("Pin this curve, change something, and press Restart to compare the two.")
    pinned = _("Pinned, in pale lines: {name}", name=name)
    legend = _("Each dot is a checkpoint: the network as it was then.")
    pins = group("", button(_("Pin this curve"), pin), button(_("Unpin"), unpin, disabled=not name))
    return scene_view(
        state,
        picture=[*plot(state), *timeline(state, 230 if state.narrow else 296, maps=True)],
        working=[note(remark), note(pinned if name else legend)],
        main=[pins, "optimiser", "rate", "stop_epoch", "stop_loss", "log"],
    )
