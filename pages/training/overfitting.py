"""Learning images by heart."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.gallery import Gallery
from neuron_lab.draw.markup import fixed, note
from neuron_lab.lesson.language import _
from neuron_lab.lesson.parts import View
from pages.training.answers import answers
from pages.training.curves import curves_panel
from pages.training.desk import example_button, example_leads, scene_view
from pages.training.moment import Moment, moment_of, timeline
from pages.training.settings import Learner

SEEN = Gallery(7, 26, columns=10, rows=2, side=41, gap=20)
UNSEEN = Gallery(7, 188, columns=10, rows=3, side=41, gap=20)


def by_heart(state: Learner) -> View:
    moment = moment_of(state)

    def both() -> Markup:
        network = moment.network()
        return answers(network, SEEN, "training") + answers(network, UNSEEN, "test")

    shapes = moment.drawn(state, ("answers", state.settings.lang), both), timeline(moment)
    panel = svg.panel(424, 432, *shapes, label=_("The network's answers"))
    picture = [panel, curves_panel(state, moment)]
    tools = [example_button("overfit", example_leads(state))]
    return scene_view(state, moment, picture, [note(_remark(moment))], ["images", "epochs"], tools)


def _remark(moment: Moment) -> str:
    run = moment.run
    best = min(run.scores, key=lambda score: score.test_loss, default=None)
    if best is None or run.scores[-1].test_loss <= 1.05 * best.test_loss:
        return _("Under each image is the network's answer.")
    return _(
        "The test loss was lowest at epoch {epoch}. It has risen since, from {best} to {now}.",
        epoch=fixed(run.epochs(best.step), 1),
        best=fixed(best.test_loss, 3),
        now=fixed(run.scores[-1].test_loss, 3),
    )
