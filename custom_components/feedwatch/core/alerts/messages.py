"""The messages that are remembered of a feed, and the one item that an alert's messages make."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf

from ..items.models import Fields, Item
from .model import Alert, EndReason, Message, Segment, Severity, Shape

MAX_TITLE = 300

_NO_ALERTS = re.compile(
    r"(?:there are (?:currently )?)?no (?:current |active |weather )*"
    r"(?:(?:alerts?|watch(?:es)?|warnings?|advisor(?:y|ies))(?:,? or |,? and |, )?)+"
    r"(?: (?:are |is )?(?:currently )?(?:in effect|in force|current|active)\b.*|\W*)"
    r"|aucune (?:veille|alerte)(?: ou \w+)? en vigueur.*",
    re.IGNORECASE,
)
# How Canada and Australia end a warning in feeds that have no CAP.
_IS_OVER = re.compile(
    r"\b(?:warning|watch|advisory|statement) ended\b|\bcancellation of\b.*\bwarning\b"
    r"|^(?:avertissement|veille|avis|bulletin)\b.* terminée?\b",
    re.IGNORECASE,
)
_AREA_FIELDS = ("cap_areadesc", "cap_geocode_value")


@dataclass(slots=True, kw_only=True)
class TrackedMessage:
    """A message as part of one alert. One for the areas of several alerts is part of each."""

    key: str
    """The alert's."""
    entry: int
    """The digest of the entry that it was read from."""
    item: Item
    """The entry, under the key that `identity` gave it."""
    sent: float
    turn: int
    """Goes up with each answer that brings a message."""
    live: tuple[Segment, ...]
    """What of its warnings has been neither replaced nor ended."""
    left_at: float | None = None
    """Since when the feed has not listed it."""
    withdrawn: bool = False

    @property
    def message(self) -> Message:
        """What it said."""
        return message_of(self.item)

    @property
    def in_force(self) -> tuple[Segment, ...]:
        """What of it holds."""
        return () if self.withdrawn else self.live

    @property
    def order(self) -> tuple[float, int]:
        """Greater for a later message."""
        return self.sent, self.turn


def says_there_are_none(item: Item) -> bool:
    """Whether an entry only stands in for alerts in quiet times."""
    has_severity = item.alert is not None and item.alert.severity is not Severity.UNKNOWN
    return not has_severity and _NO_ALERTS.fullmatch(item.title) is not None


def message_of(item: Item) -> Message:
    """An item's message. A plain item warns of what its title says, with no area or end."""
    if item.message:
        return item.message
    reason = EndReason.CANCELLED if _IS_OVER.search(item.title) else None
    return Message(segments=(Segment(details=Alert(event=item.title), end_reason=reason),))


def name_of(item: Item) -> str:
    """What other messages call this one in their references."""
    return (item.message and item.message.identifier) or item.guid


def cancelled_by(items: Iterable[Item]) -> set[str]:
    """The names of the messages that these end."""
    messages = (item.message for item in items if item.message and item.message.is_actual)
    return {name for message in messages if not message.warnings for name in message.references}


def date_of(item: Item) -> int | None:
    """When a message was sent."""
    return message_of(item).sent or item.updated or item.published


def with_message(item: Item, message: Message) -> Item:
    """The item of an entry that holds this message."""
    segments = message.warnings or message.segments
    alert, shapes = _summed_up(segments), _shapes(segments, item)
    return replace(item, message=message, alert=alert, shapes=shapes)


def holds_until(item: Item) -> float:
    """When an item stops being active by itself: `inf` for never, and 0 if it warns of nothing."""
    if item.message and not item.message.warnings:
        return 0
    return inf if item.alert is None or item.alert.ends is None else item.alert.ends


def alert_item(messages: Sequence[TrackedMessage]) -> Item | None:
    """An alert as one item, in the words of its worst and newest message. None if it is over."""
    if not (messages := [tracked for tracked in messages if tracked.in_force]):
        return None
    ranked = sorted(messages, key=_precedence, reverse=True)
    lead = ranked[0]
    alert = _summed_up([segment for tracked in ranked for segment in tracked.live])
    shapes = [_shapes(tracked.live, tracked.item) for tracked in ranked]
    return replace(
        lead.item,
        key=lead.key,
        title=_title(lead.item, alert),
        alert=alert,
        shapes=_all_or_none(shapes),
        fields=_fields([tracked.item for tracked in ranked]),
    )


def _precedence(tracked: TrackedMessage) -> tuple[object, ...]:
    severity = max(segment.details.severity.rank for segment in tracked.live)
    return severity, tracked.message.in_home_language, tracked.sent


def _summed_up(segments: Sequence[Segment]) -> Alert:
    """The first of the worst segments, with the areas and the times of all."""
    details = [segment.details for segment in segments]
    areas = [area for segment in segments for area in segment.areas]
    ends = [part.ends for part in details if part.ends is not None]
    return replace(
        max(details, key=lambda part: part.severity.rank),
        areas=_distinct(name for area in areas for name in area.names),
        codes=_distinct(code for area in areas for code in area.codes),
        starts=min((part.starts for part in details if part.starts is not None), default=None),
        ends=max(ends) if len(ends) == len(details) else None,
    )


def _shapes(segments: Sequence[Segment], item: Item) -> tuple[Shape, ...]:
    own = [tuple(shape for area in part.areas for shape in area.shapes) for part in segments]
    return _all_or_none(own) or item.shapes


def _all_or_none(shapes: Sequence[Sequence[Shape]]) -> tuple[Shape, ...]:
    """While a part of an alert has no coordinates, the home may lie in that part."""
    return _distinct(shape for part in shapes for shape in part) if all(shapes) else ()


def _title(lead: Item, alert: Alert) -> str:
    """MeteoAlarm ends a title with the area of that one entry."""
    own = " | ".join(lead.alert.areas if lead.alert else ())
    if not own or not lead.title.endswith(f" - {own}"):
        return lead.title
    start = lead.title.removesuffix(own)
    title = start + " | ".join(alert.areas)
    return title if len(title) <= MAX_TITLE else start.removesuffix(" - ")


def _fields(items: Sequence[Item]) -> Fields:
    """Those of the first item. A rule on an area's field must find the others' areas too."""
    fields = dict(items[0].fields)
    for name in _AREA_FIELDS:
        values = _distinct(value for item in items for value in item.field(name))
        if set(values) != set(items[0].field(name)):
            fields[name] = values
    return tuple(fields.items())


def _distinct[T](values: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(values))
