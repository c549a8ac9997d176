"""What all forms share: how one is shown, also when refused, and what was changed in it."""

from collections.abc import Mapping
from typing import Any

import probatio
from homeassistant.data_entry_flow import FlowHandler, FlowResult, section
from homeassistant.helpers.typing import VolDictType

from ..feeds.settings import is_empty
from ..notices.messages import RefusedError

_QUIET_HOURS = {"quiet_start", "quiet_end"}
# What can mend a refusal that names no setting.
_SETTING_FOR = {
    "invalid_quiet_hours": "quiet_start",
    **dict.fromkeys(("unauthorized", "forbidden", "tls_error"), "password"),
    **dict.fromkeys(("invalid_selector", "slow_selector", "list_not_found"), "list_selector"),
}


def show_form[R: FlowResult[Any, Any]](
    flow: FlowHandler[Any, R, Any],
    step_id: str,
    fields: VolDictType,
    values: Mapping[str, Any] | None = None,
    error: RefusedError | None = None,
    /,
    **texts: str,
) -> R:
    """A form that holds `values`, and says why they were refused. `texts` fill its description.

    The dialog stays scrolled where it was. So that a refusal is in view wherever that is, it goes
    above the form and above the sections, and they stay closed: one can fill a phone's screen.
    """
    errors: dict[str, str] = {}
    if error:
        sections = _sections_for(fields, error)
        fields = {key: part for key, part in fields.items() if key not in sections} | sections
        errors = dict.fromkeys(["base", *map(str, sections)][:2], error.reason)
    return flow.async_show_form(
        step_id=step_id,
        data_schema=flow.add_suggested_values_to_schema(probatio.Schema(fields), values),
        errors=errors or None,
        description_placeholders=texts | (error.details if error else {}),
    )


def changes_in(sent: Mapping[str, Any], opened: Mapping[str, Any]) -> dict[str, Any]:
    """What the user changed since a form was opened. An emptied field is None."""
    before, after = (
        {name: value for name, value in values.items() if not is_empty(value)}
        for values in (opened, sent)
    )
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    if changed & _QUIET_HOURS:
        changed |= _QUIET_HOURS  # One time means nothing without the other.
    return {name: after.get(name) for name in changed}


def _sections_for(fields: VolDictType, error: RefusedError) -> VolDictType:
    """A form's sections, with the one first that can mend a refusal."""
    setting = error.details.get("setting", _SETTING_FOR.get(error.reason))
    sections = [(key, part) for key, part in fields.items() if isinstance(part, section)]
    return dict(sorted(sections, key=lambda entry: setting not in entry[1].schema.schema))
