"""The fields of an item that a rule can name."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from difflib import get_close_matches

from ..alerts.distance import distance_km
from ..alerts.model import Alert, Point
from .models import Item

type Value = str | float

ACTIVE = "active"
DISTANCE = "distance_km"
PLACE = "alert.place"
SEVERITY = "alert.severity"
FEEDS_OWN = "fields."
"""In front of a name in `fields` that looks like a slip for one of ours."""


def _iso_time(seconds: int | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat()


_OF_ITEM: dict[str, Callable[[Item], Iterable[Value | None]]] = {
    "title": lambda item: [item.title],
    "summary": lambda item: [item.summary],
    "content": lambda item: [item.content],
    "link": lambda item: [item.link],
    "image": lambda item: [item.image],
    "audio": lambda item: [item.audio],
    "author": lambda item: [item.author],
    "categories": lambda item: item.categories,
    "duration": lambda item: [item.duration],
    "price": lambda item: item.field("price") if item.price is None else [item.price],
    "currency": lambda item: [item.currency, *item.field("currency")],
}
_OF_ALERT: dict[str, Callable[[Alert], Iterable[Value | None]]] = {
    "alert.event": lambda alert: [alert.event],
    SEVERITY: lambda alert: [alert.severity],
    "alert.urgency": lambda alert: [alert.urgency],
    "alert.certainty": lambda alert: [alert.certainty],
    PLACE: lambda alert: alert.areas + alert.codes,
    "alert.areas": lambda alert: alert.areas,
    "alert.codes": lambda alert: alert.codes,
    "alert.starts": lambda alert: [_iso_time(alert.starts)],
    "alert.ends": lambda alert: [_iso_time(alert.ends)],
    "alert.instruction": lambda alert: [alert.instruction],
}
ALERT_FIELDS = tuple(_OF_ALERT)
FIELDS = (*_OF_ITEM, DISTANCE, ACTIVE, *ALERT_FIELDS)

_OTHER_NAMES = {"description": "summary", "category": "categories", "distance": DISTANCE}


def values_of(item: Item, field: str, home: Point, *, active: bool = True) -> list[Value]:
    """What an item has in a field. Empty if it lacks the field."""
    found: Iterable[Value | None]
    if field in _OF_ITEM:
        found = _OF_ITEM[field](item)
    elif field in _OF_ALERT and item.alert:
        # Some services name the place in the title alone.
        found = _OF_ALERT[field](item.alert) or ([item.title] if field == PLACE else [])
    elif field == ACTIVE:
        found = [str(active)]
    elif field == DISTANCE and (distance := distance_km(item, home)) is not None:
        found = [distance]
    else:
        found = item.field(field.removeprefix(FEEDS_OWN))
    return [value for value in found if value is not None and value != ""]


def fields_of(item: Item) -> set[str]:
    """The fields that an item has, wherever the home is. A summary shows that it has a text."""
    ours = {field for field in FIELDS if field != DISTANCE and values_of(item, field, (0, 0))}
    if item.shapes or None not in (item.latitude, item.longitude):
        ours.add(DISTANCE)
    return ours | {name for name, _ in item.fields} | ({"content"} if item.summary else set())


def probably_meant(name: str) -> str | None:
    """The field for which a name looks like a slip.

    Feeds have names of their own, such as `subtitle` and `g_price`, so it may be one letter off.
    """
    if name in FIELDS:
        return None
    if name.startswith("alert."):
        return get_close_matches(name, _OF_ALERT, n=1, cutoff=0)[0]
    as_long = [field for field in FIELDS if abs(len(field) - len(name)) <= 1]
    jumbled = [field for field in as_long if sorted(field) == sorted(name)]
    close = jumbled or get_close_matches(name, as_long, n=1, cutoff=0.81)
    return close[0] if close else _OTHER_NAMES.get(name)
