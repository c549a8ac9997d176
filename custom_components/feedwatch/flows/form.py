"""The form for a feed's settings: five fields, and the rest folded into sections."""

from collections.abc import Iterable, Mapping
from typing import Any, override

import probatio
from homeassistant.data_entry_flow import section
from homeassistant.helpers import selector as s
from homeassistant.helpers.typing import VolDictType

from ..core.settings import Existing, IdentifyBy
from .dialog import changes_in
from .rules import WORDS
from .typed import headers_as_text, split_terms

RATES = (1440, 288, 96, 48, 24, 12, 8, 4, 2, 1)

_AUTOMATIC = "auto"
_ALERTS = {_AUTOMATIC: None, "on": True, "off": False}

QUIET_HOURS = ("quiet_start", "quiet_end")
LOGIN = ("username", "password", "headers", "user_agent")
_SECTIONS = {
    "filters": ("include", "exclude", "rules", "max_age_hours"),
    "quiet_hours": (*QUIET_HOURS, "ignore_quiet_hours"),
    "access": (*LOGIN, "verify_ssl"),
    "web_page": ("full_text", "choose_list", "list_selector"),
    "advanced": (
        *("identify_by", "conditional_requests", "alerts", "paused", "time_zone", "encoding"),
    ),
}
_DEFAULTS = {
    "fetches_per_day": _AUTOMATIC,
    "max_items": 100,
    "existing_items": "newest",
    "ignore_quiet_hours": False,
    "verify_ssl": True,
    "identify_by": "auto",
    "conditional_requests": True,
    "alerts": _AUTOMATIC,
    "full_text": False,
    "choose_list": False,
    "paused": False,
}


class _RateSelector(s.SelectSelector):
    """The usual rates, and the feed's own if an action has given it another."""

    def __init__(self, current: str) -> None:
        rates = dict.fromkeys((_AUTOMATIC, *map(str, RATES), current))
        super().__init__(
            s.SelectSelectorConfig(
                # A rate with no translation shows this label.
                options=[s.SelectOptionDict(value=rate, label=f"{rate} / 24 h") for rate in rates],
                translation_key="fetches_per_day",
                mode=s.SelectSelectorMode.DROPDOWN,
            )
        )

    @override
    def __call__(self, data: Any) -> Any:
        return str(data)  # Any number will do that passes the shared check.


def dropdown(key: str, options: Iterable[str]) -> s.SelectSelector:
    """A choice whose labels are in the translations, under `key`."""
    mode = s.SelectSelectorMode.DROPDOWN
    return s.SelectSelector({"options": [*map(str, options)], "translation_key": key, "mode": mode})


# Ranges are left to the shared checks, so that the form and the actions say the same.
NUMBER = s.NumberSelector({"mode": s.NumberSelectorMode.BOX, "step": "any"})
_SELECTORS: dict[str, s.Selector[Any]] = {
    **dict.fromkeys(
        ("url", "name", "user_agent", "list_selector", "time_zone", "encoding"), s.TextSelector()
    ),
    **dict.fromkeys(("max_items", "max_age_hours"), NUMBER),
    **dict.fromkeys(("include", "exclude"), WORDS),
    **dict.fromkeys(QUIET_HOURS, s.TimeSelector()),
    **{name: s.BooleanSelector() for name, value in _DEFAULTS.items() if isinstance(value, bool)},
    "existing_items": dropdown("existing_items", Existing),
    "identify_by": dropdown("identify_by", IdentifyBy),
    "alerts": dropdown("alerts", _ALERTS),
    "username": s.TextSelector({"autocomplete": "off"}),
    # Or a browser would fill in the user's login to Home Assistant, and we would send it.
    "password": s.TextSelector(
        {"type": s.TextSelectorType.PASSWORD, "autocomplete": "new-password"}
    ),
    # Plain text, since YAML would make a number of `0012345`.
    "headers": s.TextSelector({"multiline": True}),
}


def fields_for(names: Iterable[str], **selectors: s.Selector[Any]) -> VolDictType:
    """The fields of some settings. `selectors` are those that differ from form to form."""
    known = _SELECTORS | selectors
    return {_marker(name): known[name] for name in names}


def _marker(name: str) -> probatio.Marker:
    if name in _DEFAULTS:
        return probatio.Required(name, default=_DEFAULTS[name])
    return probatio.Required(name) if name == "url" else probatio.Optional(name)


def feed_fields(values: Mapping[str, Any], rules: s.Selector[Any], *, adding: bool) -> VolDictType:
    """The form for adding or changing a feed."""
    names = ["url", "name", "fetches_per_day", "max_items", *(["existing_items"] if adding else [])]
    fields = fields_for(names, fetches_per_day=_RateSelector(values["fetches_per_day"]))
    for name, settings in _SECTIONS.items():
        schema = probatio.Schema(fields_for(settings, rules=rules))
        fields[probatio.Optional(name)] = section(schema, {"collapsed": True})
    return fields


def form_values(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Stored settings as the form's fields hold them."""
    values = _DEFAULTS | dict(settings)
    values["fetches_per_day"] = str(values["fetches_per_day"])
    if "alerts" in settings:
        values["alerts"] = "on" if settings["alerts"] else "off"
    if "headers" in values:
        values["headers"] = headers_as_text(settings["headers"])
    return values


def in_sections(values: Mapping[str, Any]) -> dict[str, Any]:
    """Values as Home Assistant takes them for the form."""
    form = dict(values)
    for name, settings in _SECTIONS.items():
        form[name] = {setting: form.pop(setting) for setting in settings if setting in form}
    return form


def sent_values(sent: Mapping[str, Any], shown: Mapping[str, Any]) -> dict[str, Any]:
    """The values of a form that was sent. A section that is missing is as it was shown."""
    values: dict[str, Any] = _DEFAULTS | dict(sent)
    shown = in_sections(shown)
    for name in _SECTIONS:
        values |= values.pop(name, shown[name])
    return values


def changed_settings(values: Mapping[str, Any], opened: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that were changed in a form, which was `opened` with some settings."""
    changes = changes_in(values, form_values(opened))
    for name in changes.keys() & {"include", "exclude"}:
        changes[name] = split_terms(changes[name] or [], opened.get(name, []))
    if "alerts" in changes:
        changes["alerts"] = _ALERTS[changes["alerts"]]
    if changes.get("fetches_per_day") == _AUTOMATIC:
        changes["fetches_per_day"] = None
    return changes
