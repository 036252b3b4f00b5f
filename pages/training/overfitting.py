"""Learning images by heart."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.markup import brief, short
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from pages.training.answers import answers
from pages.training.checkpoint import Shown, timeline
from pages.training.curves import curves_panel
from pages.training.layout import example_button, example_leads, is_cramped, scene_view
from pages.training.settings import Learner


def by_heart(state: Learner, shown: Shown) -> View:
    rows = 1 if is_cramped(state) else 2
    seen = Gallery(7, 26, columns=10, rows=rows, side=41, gap=20)
    unseen = Gallery(7, 66 + 61 * rows, columns=10, rows=rows + 1, side=41, gap=20)

    def both() -> Markup:
        return answers(shown.network, seen, "training") + answers(shown.network, unseen, "test")

    knob = timeline(shown) if state.shows("knob") else ""
    height = 432 if state.shows("knob") else unseen.top + unseen.plane.height
    panel = svg.panel(
        424, height, shown.drawn(("answers", rows), both), knob, label=_("The network's answers")
    )
    picture = [panel, curves_panel(state, shown)]
    tools = [example_button("overfit", example_leads(state))]
    return scene_view(state, shown, picture, [_remark(shown)], ["images", "epochs"], tools)


def _remark(shown: Shown) -> str:
    """Only scores that were measured on the same images are compared."""
    now = shown.score
    earlier = [
        s for s in shown.run.scores if now and s.step < now.step and s.sampled == now.sampled
    ]
    best = min(earlier, key=lambda score: score.test_loss, default=None)
    if not (now and best and now.test_loss > 1.05 * best.test_loss):
        return _("Under each image is the network's answer.")
    return _(
        "The test loss was lowest at epoch {epoch}. It has risen since, from {best} to {now}.",
        epoch=short(shown.epochs(best.step), 1),
        best=brief(best.test_loss, 3),
        now=brief(now.test_loss, 3),
    )
