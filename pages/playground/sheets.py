"""The learner's data sets. New points never take the place of others: each set has its own entry."""

import secrets
import time

from markupsafe import Markup

from neuron_lab.draw.markup import NOTHING
from neuron_lab.lesson.controls import menu
from neuron_lab.lesson.gestures import gesture
from neuron_lab.lesson.language import _
from neuron_lab.lesson.locks import changes
from pages.playground.work import MAX_KEPT_POINTS, MAX_SHEETS, Learner, Sheet, new_key


def keep_sheet(state: Learner, sheet: Sheet, key: str = "") -> None:
    """Store it, as a new set unless it has a key, and show it."""
    key = key or new_key()
    others = {
        k: old for k, old in state.work.sheets.items() if k != key and (old.rows or old.source)
    }
    while (
        len(others) >= MAX_SHEETS
        or sum(s.count for s in [sheet, *others.values()]) > MAX_KEPT_POINTS
    ):
        del others[min(others, key=lambda k: others[k].saved)]
        state.notice = _("Your oldest data set has made room for this one. Undo brings it back.")
    state.set(data="own", sheet=key)
    state.keep(sheets=others | {key: sheet.model_copy(update={"saved": time.time()})})


def as_painting(sheet: Sheet) -> Sheet:
    """The same points, as a set of their own."""
    return sheet.model_copy(update={"origin": secrets.token_hex(4), "painted": True})


@changes("data")
def choose_sheet(state: Learner, value: str) -> None:
    if value in state.work.sheets:
        state.set(data="own", sheet=value)


def sheet_menu(state: Learner) -> Markup:
    sheets, settings = state.work.sheets, state.settings
    chosen = settings.sheet if settings.data == "own" and settings.sheet in sheets else ""
    if not sheets.keys() - {chosen}:
        return NOTHING
    options = {
        key: _("{name}: {count} points", name=sheet_name(sheets[key]), count=sheets[key].count)
        for key in sorted(sheets, key=lambda key: -sheets[key].saved)
    }
    options = options if chosen else {"": _("Bring back…")} | options
    return menu(options, chosen, _("My data"), gesture("input", choose_sheet))


def sheet_name(sheet: Sheet) -> str:
    if sheet.source and sheet.source.name:
        return sheet.source.name
    return ", ".join(sheet.names) if sheet.from_table else _("Painting")
