"""The Share panel: this lesson's link and QR code, with controls locked or hidden."""

from functools import lru_cache

from markupsafe import Markup

from neuron_lab.classroom import rooms
from neuron_lab.classroom.addresses import classroom_addresses, reachable
from neuron_lab.draw.markup import note, row, tag
from neuron_lab.lesson.controls import button, menu
from neuron_lab.lesson.course import COURSE
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.links import public_link
from neuron_lab.lesson.parts import AnyState, Lesson
from neuron_lab.lesson.settings import declared, own_names

MAX_QR_CHARACTERS = 600  # beyond this a phone cannot read it off a projector


def share_panel(lesson: Lesson, state: AnyState, page: str) -> Markup:
    settings = state.settings
    modes = {name: mode for mode in ("lock", "hide") for name in getattr(settings, mode).split(",")}
    modes |= state.visit.restrictions
    chosen = {
        mode: ",".join(name for name in modes if name and modes[name] == mode)
        for mode in ("lock", "hide")
    }
    kinds, address = declared(lesson.settings), join_address(state)
    query = public_link(settings.model_copy(update=chosen), without=["present", "room"])
    link = f"{reachable(page, address)}?{query}"
    embed = tag("iframe", src=f"{link}&embed=true", width="100%", height=760, title="Neuron Lab")
    options = {"show": _("Free"), "lock": _("Locked"), "hide": _("Hidden")}
    menus = [
        menu(
            options,
            modes.get(name, "show"),
            _(kinds[name].label),
            gesture("input", "restrict", name=name),
        )
        for name in own_names(lesson.settings)
        if kinds[name].label and not kinds[name].transient
    ]
    limits = (
        tag("summary", _("Lock or hide controls in this link")),
        tag("div", *menus, cls="limits"),
    )
    close = button(_("Close"), "set", name="sharing", value=False, attrs=Markup(" data-escape"))
    details = tag(
        "div",
        address_menu(address),
        copyable(_("Link"), link),
        note(_("It holds the settings, but not your own points, drawings or trained networks.")),
        copyable(_("For a course page"), str(embed)),
        tag("details", *limits) if menus else "",
    )
    code = (
        qr_code(link, _("QR code of the link"))
        if len(link) <= MAX_QR_CHARACTERS
        else note(_("This link is too long for a QR code."))
    )
    return dialog(
        _("Share this page"), close, _for_teachers(lesson), row(code, details, cls="offer")
    )


def dialog(title: str, close: Markup, *children: object, cls: str = "") -> Markup:
    heading = row(tag("h2", title), close, cls="title")
    return tag("div", heading, *children, cls=cls, role="dialog", aria_label=title)


def _for_teachers(lesson: Lesson) -> Markup:
    room = button(_("Open a room"), "open_room", attrs=Markup(' data-testid="room-open"'))
    add = button(_("Add to lecture"), "add_to_lecture") if lesson.id in COURSE else ""
    if rooms.available:
        return row(
            room, add, note(_("In a room, the class follows you and answers your questions."))
        )
    return row(add, note(_("A room needs the served app: neuron-lab --classroom.")))


def join_address(state: AnyState) -> str:
    """Where phones reach this computer. Empty unless it serves a classroom."""
    addresses = classroom_addresses()
    return state.visit.address if state.visit.address in addresses else next(iter(addresses), "")


def address_menu(chosen: str) -> Markup:
    addresses = {address: address for address in classroom_addresses()}
    label, report = (
        _("If phones cannot open it, try another address"),
        gesture("input", "choose_address"),
    )
    return menu(addresses, chosen, label, report) if len(addresses) > 1 else Markup()


def copyable(label: str, text: str) -> Markup:
    field = tag("textarea", text, readonly=True, rows=3, data_select=True)
    return tag("label", tag("span", label, cls="label"), field)


@lru_cache(maxsize=64)
def qr_code(link: str, label: str) -> Markup:
    import segno  # seldom needed, so not part of start-up

    # Trying all eight masks would hold up the event loop for no visible gain.
    url = segno.make(link, error="l", micro=False, mask=2).png_data_uri(scale=1)
    return tag("img", cls="qr", src=url, alt=label)
