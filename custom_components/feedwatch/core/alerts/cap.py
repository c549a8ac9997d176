"""What the fields of the Common Alerting Protocol say about an item."""

from collections.abc import Iterable
from datetime import UTC, datetime
from math import inf

from ..items.models import Item

SEVERITIES = ("Unknown", "Minor", "Moderate", "Severe", "Extreme")

_WATCHED_FIELDS = ("severity", "urgency", "areadesc", "expires", "status", "msgtype")


def _values(item: Item, name: str) -> list[str]:
    return [value.casefold() for value in item.field(f"cap_{name}")]


def is_alert(item: Item) -> bool:
    """Whether the item has CAP fields."""
    return any(name.startswith("cap_") for name, _ in item.fields)


def holds_until(item: Item) -> float:
    """When the item stops being active by itself: `inf` for never, and 0 if it is no real alert."""
    if set(_values(item, "status")) - {"actual"} or "cancel" in _values(item, "msgtype"):
        return 0
    return max(map(_moment, item.field("cap_expires")), default=inf)


def cancelled_by(items: Iterable[Item]) -> set[str]:
    """The identifiers of the alerts that these cancel. A reference is `sender,identifier,sent`."""
    return {
        identifier
        for item in items
        if "cancel" in _values(item, "msgtype") and not set(_values(item, "status")) - {"actual"}
        for references in item.field("cap_references")
        for reference in references.split()
        for identifier in reference.split(",")[1:2]
    }


def identifier_of(item: Item) -> str:
    """The name by which a cancellation refers to the alert."""
    return next(iter(item.field("cap_identifier")), item.guid)


def warning_of(item: Item) -> list[list[str]]:
    """What makes an alert another warning if it changes."""
    return [_values(item, name) for name in _WATCHED_FIELDS]


def highest_severity(items: Iterable[Item]) -> str | None:
    """The worst of the items' severities, if they name one."""
    named = {value for item in items for value in _values(item, "severity")}
    return next((one for one in reversed(SEVERITIES) if one.casefold() in named), None)


def _moment(text: str) -> float:
    """An expiry that cannot be read ends nothing."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return inf
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
