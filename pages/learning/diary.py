"""The guide's story: the four rows of a gate as the days of a picnic diary."""

from markupsafe import Markup

from neuron_lab.draw import svg
from neuron_lab.draw.markup import join
from neuron_lab.draw.plane import Plane
from neuron_lab.lesson.language import N_, _
from neuron_lab.lesson.locks import changes
from pages.learning.run import RuleRun, current
from pages.learning.settings import Learner

DAYS, HEIGHT = 4, 256
CLASSES = N_("Stay home"), N_("Picnic")
INPUTS = N_("Sunny"), N_("Friends go")
TRACK = Plane(20, 50, 1, 44 * DAYS, (0, 1), (DAYS, 0))
COLUMNS = 58, 102, 171, 262, 368, 428


def day_name(day: int) -> str:
    return _("Day {number}", number=day)


def _place(step: int) -> tuple[int, int]:
    """The epochs that are over, and the day that has just been read, or 0 before the first."""
    past = max(step - 1, 0) // DAYS
    return past, step - DAYS * past


@changes("step")
def read_day(state: Learner, y: float) -> None:
    """The marker stays within the present epoch."""
    past = _place(current(state)[1])[0]
    state.set(step=DAYS * past + min(max(round(y), bool(past)), DAYS), playing=False)


def diary_shapes(state: Learner, run: RuleRun, step: int) -> Markup:
    """Fills 440 × HEIGHT. A day shows the answer that the neuron gave on reading it."""
    past, today = _place(step)
    names = _(INPUTS[0]), _(INPUTS[1]), _("You"), _("The neuron")
    shapes = [svg.line(TRACK.left, TRACK.top, TRACK.left, TRACK.y(DAYS), "muted thick faint")]
    for x, name, symbol in zip(COLUMNS[1:], names, ("x₁", "x₂", "t", "y"), strict=False):
        shapes += [svg.text(x, 34, name, "small"), svg.text(x, 55, symbol, "muted")]
    if state.shows("epoch"):
        shapes.append(svg.text(235, 10, _("Epoch {number}", number=past + 1), "bold focus"))
    for day, (inputs, t) in enumerate(zip(run.inputs, run.targets.tolist(), strict=True), 1):
        cells = [(day_name(day), "small muted"), *((f"{x:g}", "") for x in inputs)]
        cells.append((f"{t} {_(CLASSES[t])}", f"small bold c{t}"))
        if day <= today:
            y = int(run.steps[DAYS * past + day - 1].neuron.fire(inputs))
            cells.append((f"{y} {_(CLASSES[y])}", f"small bold result c{y}"))
            cells.append(("✓", "good result") if y == t else ("✗", "bad bold result"))
        middle, band = TRACK.y(day), "focus wash" if day == today else "card"
        row = (svg.text(x, middle, *cell) for x, cell in zip(COLUMNS, cells, strict=False))
        shapes.append(svg.group(svg.rect(34, middle - 19, 406, 38, band, corner=6), *row))
    return join([*shapes, TRACK.handle(0, today, read_day, _("Read a day"), axis="y", nudge=1)])


def diary_progress(run: RuleRun, step: int) -> str:
    if not step:
        return _("The neuron has not read any day yet.")
    if run.finished(step):
        return _("Epoch {epoch} had no mistake, so the learning is over.", epoch=step // DAYS)
    day = day_name(_place(step)[1])
    if run.steps[step].updates == run.steps[step - 1].updates:
        return _("{day} was right, so nothing changed.", day=day)
    return _("{day} was wrong, so the weights changed.", day=day)
