"""Calling an action with arguments from outside, which are checked against its annotations."""

import inspect
from collections.abc import Mapping
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from neuron_lab.lesson.language import N_, UserError
from neuron_lab.lesson.parts import Action
from neuron_lab.lesson.state import ambiguity

UNUSABLE = N_("That input could not be used, so nothing was changed.")


def dispatch(action: Action, given: tuple[Any, ...], args: Mapping[str, Any]) -> Any:
    """`given` fills the first parameters. Returns what the action does, which may need awaiting."""
    try:
        checked = _arguments(action, len(given)).model_validate(args)
    except ValidationError as error:
        if advice := ambiguity(error):
            raise UserError(N_("{advice}."), advice=advice) from error
        if isinstance(typed := args.get("value"), str):
            message = N_("“{text}” is not a number that fits here.")
            raise UserError(message, text=typed[:40]) from error
        raise UserError(UNUSABLE) from error
    return action(*given, **vars(checked))


@cache
def _arguments(action: Action, skipped: int) -> type[BaseModel]:
    """A model of the action's parameters. What a gesture adds beyond them is left out."""
    hints = get_type_hints(action, include_extras=True)
    fields: dict[str, Any] = {
        p.name: (hints[p.name], ... if p.default is p.empty else p.default)
        for p in list(inspect.signature(action).parameters.values())[skipped:]
    }
    return create_model("Arguments", __config__=ConfigDict(allow_inf_nan=False), **fields)
