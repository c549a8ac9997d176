"""Which messages are one alert, and what a later one leaves of an earlier one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from .areas import Region, without
from .messages import TrackedMessage, name_of
from .model import EndReason, Message, Segment

# MeteoAlarm names the level in the event, as in "Yellow wind warning".
_LEVEL = re.compile(
    r"\b(?:green|yellow|amber|orange|red|minor|moderate|severe|extreme)\b|awareness_level=\d"
)


class Links:
    """A feed's messages, by all that can tie another message to them."""

    def __init__(self, messages: Iterable[TrackedMessage]) -> None:
        self._index = defaultdict[tuple[str, str], list[TrackedMessage]](list)
        for tracked in messages:
            self.add(tracked)

    def add(self, tracked: TrackedMessage) -> None:
        """Take in a message that has its alert's key."""
        message = tracked.message
        labels = {("alert", tracked.key), ("entry", tracked.item.key)}
        if message.is_actual:
            labels |= {
                ("name", name_of(tracked.item)),
                *(("reference", name) for name in message.references),
                *(("vtec", event) for event in _events(message)),
                *(("area", place) for place in _places(tracked.live)),
            }
        for label in labels:
            self._index[label].append(tracked)

    def of_alert(self, key: str) -> list[TrackedMessage]:
        """The messages of an alert."""
        return self._find("alert", [key])

    def relatives(self, new: TrackedMessage, now: float) -> Iterator[list[TrackedMessage]]:
        """The messages whose alert a new one may belong to, from the surest evidence down."""
        message = new.message
        yield self._find("entry", [new.item.key])
        if not message.is_actual:
            return
        # A warning that takes a watch's place is another event, though it names the watch.
        segments = message.warnings or message.segments
        events = {segment.vtec for segment in segments} - {""}
        yield [
            old
            for old in self._find("vtec", sorted(events))
            if any(_is_same_event(mine, its) for mine in segments for its in _own(old.message))
        ]
        named = self._find("name", message.references)
        naming = self._find("reference", [name_of(new.item)])
        yield [old for old in (*named, *naming) if _may_be_one(events, old.message)]
        if not (message.references or events):
            yield self._forerunners(new, now)
        siblings = self._find("name", [message.identifier])[-1:]
        yield [old for old in siblings if _may_be_one(events, old.message)]

    def targets(self, later: TrackedMessage) -> list[TrackedMessage]:
        """The messages that one may replace or end."""
        message = later.message
        if not message.is_actual:
            return []
        ends = any(segment.end_reason for segment in message.segments)
        return [
            *self._find("name", message.references),
            *self._find("vtec", sorted(_events(message))),
            *(self.of_alert(later.key) if ends else ()),
        ]

    def _find(self, kind: str, names: Iterable[str]) -> list[TrackedMessage]:
        return [tracked for name in names if name for tracked in self._index.get((kind, name), ())]

    def _forerunners(self, new: TrackedMessage, now: float) -> list[TrackedMessage]:
        """What an update or a cancellation that names no message is for, the likeliest first."""
        message, details = new.message, new.message.segments[0].details
        if message.warnings and not message.is_update:
            return []
        alike = [
            old
            for old in self._find("area", sorted(_places(message.segments)))
            if old.in_force and _kind(old.live[0].details.event) == _kind(details.event)
        ]
        alike.sort(key=lambda old: abs((old.live[0].details.starts or 0) - (details.starts or 0)))
        leaving = [old for old in alike if old.left_at == now]
        if leaving or message.warnings:
            return leaving
        # Tomorrow's warning, or one of another level, is not meant.
        return [
            old
            for old in alike
            if old.order < new.order
            and (theirs := old.live[0].details).event.casefold() == details.event.casefold()
            and (theirs.starts or 0) < (details.ends or inf)
            and (details.starts or 0) < (theirs.ends or inf)
        ]


def overridden(
    earlier: TrackedMessage, later: TrackedMessage, segment: Segment, alert: Region
) -> tuple[Segment, ...]:
    """What a segment of `later` leaves of `earlier`, whose `alert` has ever had these areas."""
    region = Region.of([segment])
    is_named = name_of(earlier.item) in later.message.references
    # A message may be sent again under its old name, after the one that named it.
    is_named = is_named and (later.turn >= earlier.turn or later.sent >= earlier.sent)
    is_after = later.order > earlier.order or (
        later.order == earlier.order and bool(segment.vtec and segment.end_reason)
    )

    def rest(old: Segment) -> Sequence[Segment]:
        if old.vtec and segment.vtec:
            if not (is_after and _is_same_event(old, segment)):
                return [old]
            return without([old], region) if region and Region.of([old]) else []
        if not segment.end_reason:
            return [] if is_named else [old]
        if not (is_named or (is_after and earlier.key == later.key)):
            return [old]
        return without([old], region) if region.overlaps(alert) else []

    return tuple(part for old in earlier.live for part in rest(old))


def reason_of(segment: Segment) -> EndReason:
    """Why an alert ends that this segment leaves nothing of."""
    return segment.end_reason or EndReason.WITHDRAWN


def _own(message: Message) -> Sequence[Segment]:
    return message.warnings or message.segments


def _events(message: Message) -> set[str]:
    return {segment.vtec for segment in message.segments} - {""}


def _may_be_one(events: set[str], other: Message) -> bool:
    theirs = {segment.vtec for segment in _own(other)} - {""}
    return not (events and theirs and events.isdisjoint(theirs))


def _is_same_event(first: Segment, second: Segment) -> bool:
    if first.vtec != second.vtec:
        return False
    here, there = Region.of([first]), Region.of([second])
    return not (here and there) or here.overlaps(there)


def _places(segments: Iterable[Segment]) -> frozenset[str]:
    region = Region.of(segments)
    return region.names | region.codes


def _kind(event: str) -> list[str]:
    return _LEVEL.sub("", event.casefold()).split()
