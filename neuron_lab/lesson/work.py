"""What a learner made, and the items in which their browser stores it.

An item is a field, or one entry of a field that is a dict, named "field/key". Only items that
change are written, so two tabs that change different ones both keep theirs.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

Items = dict[str, Any]  # None removes an entry, or puts a field back to its default


class Work(BaseModel):
    """It lives in the learner's browser, so bound every field and give it a default."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def migration(cls, stored: Items) -> Items:
        """The changes that bring items stored by an earlier release up to date."""
        return {}


def changed[W: Work](work: W, **fields: Any) -> W:
    """A copy. Only the fields named are checked."""
    work = work.model_copy()
    for name, value in fields.items():
        work.__pydantic_validator__.validate_assignment(work, name, value)
    return work


def with_items[W: Work](work: W, items: Mapping[str, Any]) -> tuple[W, list[str]]:
    """A copy with as many of the items as fit, and the names of the rest."""
    unread = []
    for item in sorted(items, key=lambda item: items[item] is not None):  # removals make room
        (name, slash, key), value = item.partition("/"), items[item]
        field = type(work).model_fields.get(name)
        if field is None or bool(slash) != isinstance(getattr(work, name), dict):
            unread += [item] * (value is not None)
            continue
        if slash:
            entries = getattr(work, name) | {key: value}
            value = {key: entry for key, entry in entries.items() if entry is not None}
        elif value is None:
            value = field.get_default(call_default_factory=True)
        try:
            work = changed(work, **{name: value})
        except ValidationError:
            unread.append(item)
    return work, unread


def differences(old: Work, new: Work) -> Items:
    """The items that turn `old` into `new`."""
    if old is new:
        return {}
    before, after = _items(old), _items(new)
    return {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}


def _items(work: Work) -> Items:
    items: Items = {}
    for name, value in vars(work).items():
        entries = value if isinstance(value, dict) else None
        items |= {name: value} if entries is None else {f"{name}/{k}": entries[k] for k in entries}
    return items
