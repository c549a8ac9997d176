"""The form for a feed's settings: five fields, and the rest folded into sections."""

from collections.abc import Mapping
from typing import Any, override

import probatio
from homeassistant.data_entry_flow import section
from homeassistant.helpers import selector as s
from homeassistant.helpers.typing import VolDictType

from ..core.items.rules import FIELDS, Test
from ..core.settings import Existing, IdentifyBy
from ..notices.messages import RefusedError
from .typed import headers_as_text, split_terms

RATES = (1440, 288, 96, 48, 24, 12, 8, 4, 2, 1)

_CAP_FIELDS = ("cap_severity", "cap_areadesc", "cap_event", "cap_urgency")
# The dialog of a rule translates no option, and shows these labels.
_TEST_LABELS = {
    "is": "is",
    "is_not": "is not",
    "contains": "contains",
    "not_contains": "does not contain",
    "matches": "matches the regular expression",
    "not_matches": "does not match the regular expression",
    "above": "is a number above",
    "below": "is a number below",
}


class _RateSelector(s.SelectSelector):
    """The usual rates, and the feed's own if an action has given it another."""

    def __init__(self, current: str) -> None:
        rates = dict.fromkeys((*map(str, RATES), current))
        super().__init__(
            s.SelectSelectorConfig(
                # A rate with no translation shows this label.
                options=[s.SelectOptionDict(value=one, label=f"{one} / 24 h") for one in rates],
                translation_key="fetches_per_day",
                mode=s.SelectSelectorMode.DROPDOWN,
            )
        )

    @override
    def __call__(self, data: Any) -> Any:
        return str(data)  # Any number will do that passes the shared check.


class _HeadersSelector(s.TextSelector):
    """Plain text, since YAML would make a number of `0012345`."""

    def __init__(self) -> None:
        super().__init__(s.TextSelectorConfig(multiline=True))

    @override
    def __call__(self, data: Any) -> Any:
        return data  # The shared check also takes a mapping.


class _RulesSelector(s.ObjectSelector):
    """A list of small forms. triggers.yaml and services.yaml describe the same."""

    def __init__(self) -> None:
        names = s.SelectSelectorConfig(
            options=[*FIELDS, *_CAP_FIELDS], custom_value=True, mode=s.SelectSelectorMode.DROPDOWN
        )
        tests = s.SelectSelectorConfig(
            options=[s.SelectOptionDict(value=one.value, label=_TEST_LABELS[one]) for one in Test],
            translation_key="rule_test",
            mode=s.SelectSelectorMode.DROPDOWN,
        )
        selectors: dict[str, s.Selector[Any]] = {
            "field": s.SelectSelector(names),
            "test": s.SelectSelector(tests),
            "value": _WORDS,
        }
        super().__init__(
            s.ObjectSelectorConfig(
                fields={
                    name: {"required": True, "selector": one} for name, one in selectors.items()
                },
                multiple=True,
                translation_key="rules",
            )
        )

    @override
    def __call__(self, data: Any) -> Any:
        return data  # The shared check says what is wrong with a rule.


def _choice(key: str, options: type[Existing | IdentifyBy]) -> s.SelectSelector:
    return s.SelectSelector(
        s.SelectSelectorConfig(
            options=[str(option) for option in options],
            translation_key=key,
            mode=s.SelectSelectorMode.DROPDOWN,
        )
    )


def _text(kind: s.TextSelectorType, autocomplete: str = "off") -> s.TextSelector:
    return s.TextSelector(s.TextSelectorConfig(type=kind, autocomplete=autocomplete))


# Ranges are left to the shared checks, so that the form and the actions say the same.
NUMBER = s.NumberSelector(s.NumberSelectorConfig(mode=s.NumberSelectorMode.BOX, step="any"))
_WORDS = s.TextSelector(s.TextSelectorConfig(multiple=True))

QUIET_FIELDS: VolDictType = {
    probatio.Optional("quiet_start"): s.TimeSelector(),
    probatio.Optional("quiet_end"): s.TimeSelector(),
}
CREDENTIAL_FIELDS: VolDictType = {
    probatio.Optional("username"): _text(s.TextSelectorType.TEXT),
    # Or a browser would fill in the user's login to Home Assistant, and we would send it.
    probatio.Optional("password"): _text(s.TextSelectorType.PASSWORD, "new-password"),
    probatio.Optional("headers"): _HeadersSelector(),
    probatio.Optional("user_agent"): s.TextSelector(),
}
_SECTIONS: dict[str, VolDictType] = {
    "filters": {
        probatio.Optional("include"): _WORDS,
        probatio.Optional("exclude"): _WORDS,
        probatio.Optional("rules"): _RulesSelector(),
        probatio.Optional("max_age_hours"): NUMBER,
    },
    "quiet_hours": QUIET_FIELDS
    | {probatio.Optional("ignore_quiet_hours", default=False): s.BooleanSelector()},
    "access": CREDENTIAL_FIELDS
    | {probatio.Optional("verify_ssl", default=True): s.BooleanSelector()},
    "advanced": {
        probatio.Required("identify_by", default="auto"): _choice("identify_by", IdentifyBy),
        probatio.Optional("conditional_requests", default=True): s.BooleanSelector(),
        probatio.Optional("alerts"): s.BooleanSelector(),
        probatio.Optional("paused"): s.BooleanSelector(),
        probatio.Optional("time_zone"): s.TextSelector(),
        probatio.Optional("encoding"): s.TextSelector(),
    },
}
_SECTION_OF = {str(name): section for section, fields in _SECTIONS.items() for name in fields} | {
    # Reasons that name no setting.
    "invalid_quiet_hours": "quiet_hours",
    "too_many_rules": "filters",
    **dict.fromkeys(("unauthorized", "forbidden", "tls_error"), "access"),
}


def errors_of(error: RefusedError) -> dict[str, str]:
    """A refusal goes above the form, above its sections, and below the one that can mend it.

    The dialog stays scrolled where it was. www/refused-form.js scrolls it to the top, but the tab
    in which Feedwatch was first set up has not loaded that, and needs a message in each screenful.
    """
    section = _SECTION_OF.get(error.details.get("setting", error.reason))
    following = next(name for name in _SECTIONS if name != section)
    return dict.fromkeys(filter(None, ("base", section, following)), error.reason)


def feed_schema(
    typed: Mapping[str, Any], errors: Mapping[str, str], *, adding: bool
) -> probatio.Schema:
    """The form for adding or changing a feed. A section between two `errors` is first, and open."""
    rate = _RateSelector(typed.get("fetches_per_day", "24"))
    fields: VolDictType = {
        probatio.Required("url"): s.TextSelector(),
        probatio.Optional("name"): s.TextSelector(),
        probatio.Required("fetches_per_day", default="24"): rate,
        probatio.Required("max_items", default=20): NUMBER,
    }
    if adding:
        existing = _choice("existing_items", Existing)
        fields[probatio.Required("existing_items", default="newest")] = existing
    opened = [name for name in errors if name in _SECTIONS][:-1]
    for name in dict.fromkeys((*opened, *_SECTIONS)):
        fields[probatio.Optional(name)] = section(
            probatio.Schema(_SECTIONS[name]), {"collapsed": name not in opened}
        )
    return probatio.Schema(fields)


def to_form(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Stored settings as the form holds them."""
    form = dict(settings) | {"fetches_per_day": str(settings.get("fetches_per_day", 24))}
    if "headers" in form:
        form["headers"] = headers_as_text(settings["headers"])
    for name, inner in _SECTIONS.items():
        form[name] = {key: form.pop(key) for key in map(str, inner) if key in form}
    return form


def from_form(form: Mapping[str, Any], stored: Mapping[str, Any]) -> dict[str, Any]:
    """The settings in a form. A section that was not sent keeps what is stored."""
    settings = dict(form)
    kept = to_form(stored)
    for name in _SECTIONS:
        settings |= settings.pop(name, kept[name])
    for name in settings.keys() & {"include", "exclude"}:
        settings[name] = split_terms(settings[name], stored.get(name, []))
    return settings
