"""What an answer, and the passing of time, do to a feed's messages."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import inf

from ..digest import digest
from ..identity.seen import key_text
from ..items.models import Item
from .areas import Region, within, without
from .linking import Links, overridden, reason_of
from .messages import TrackedMessage, alert_item, date_of, message_of, says_there_are_none
from .model import EndReason, Segment

MEMORY_SECONDS = 6 * 3600
"""How long a message that has left is known: a server's cache may bring it back."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Listing:
    """The messages of one answer."""

    entries: Mapping[int, Item | None]
    """By digest, under the keys that `identity` gave them. None for one that was not read again."""
    complete: bool = True
    returned: Container[str] = ()
    """The keys of those that had left the feed. The library may hold an ended alert under them."""


class Tracker:
    """Takes a copy of a feed's messages through one poll."""

    def __init__(self, messages: Iterable[TrackedMessage], now: float) -> None:
        self.messages = [replace(tracked) for tracked in messages]
        self.reasons: dict[str, EndReason] = {}
        """By key, the first cause that took something from an alert."""
        self._now = now
        self._turn = max((tracked.turn for tracked in self.messages), default=0) + 1
        self._active = {tracked.key for tracked in self.messages if tracked.in_force}
        self._keys = {tracked.key for tracked in self.messages}
        self._returned: Container[str] = ()

    def take(self, listing: Listing) -> None:
        """Follow an answer."""
        self._returned = listing.returned
        arrivals = self._arrivals(listing)
        revised = {tracked.item.key for tracked in self.messages}
        links = Links(self.messages)
        for new in sorted(arrivals, key=lambda new: (new.sent, not new.live)):
            for part in self._assigned(new, links):
                links.add(part)
                self.messages.append(part)
        self._drop_former_versions(listing)
        self._override(links, revised)
        self._withdraw()

    def expire(self) -> None:
        """End what is past its time, and forget what has long left."""
        for tracked in self.messages:
            live = tuple(segment for segment in tracked.live if not self._is_over(segment))
            self._reduce(tracked, live, EndReason.EXPIRED)
        self.messages = [
            tracked
            for tracked in self.messages
            if tracked.in_force or self._now - (tracked.left_at or inf) < MEMORY_SECONDS
        ]

    def begin_anew(self, key: str) -> str:
        """Make what is in force of an alert that has ended a new alert, and return its key."""
        moving = [tracked for tracked in self.messages if tracked.key == key and tracked.in_force]
        new_key = self._new_key(key)
        for tracked in moving:
            tracked.key = new_key
        return new_key

    def _arrivals(self, listing: Listing) -> list[TrackedMessage]:
        """Note which messages are listed. Return those that say something new."""
        by_item = defaultdict[str, list[TrackedMessage]](list)
        for tracked in self.messages:
            by_item[tracked.item.key].append(tracked)
        arrivals = []
        for entry, item in listing.entries.items():
            if item is None:
                continue
            same = [old for old in by_item[item.key] if _version(old.item) == _version(item)]
            for old in same:
                old.entry, old.item, old.left_at, old.withdrawn = entry, item, None, False
            if not same:
                arrivals.append(tracked_message(entry, item, self._now, self._turn))
        for tracked in self.messages:
            if listing.complete and tracked.entry not in listing.entries:
                tracked.left_at = tracked.left_at or self._now
        return arrivals

    def _assigned(self, new: TrackedMessage, links: Links) -> list[TrackedMessage]:
        """A new message under its alert's key. Areas that another alert holds stay with that."""
        keys = self._keys_for(new, links)
        if not new.live:
            return [replace(new, key=key) for key in keys]
        first, *others = keys
        rest, parts = new.live, []
        for key in others:
            unclaimed = without(rest, _region_in_force(links.of_alert(first)))
            share = within(unclaimed, _region_in_force(links.of_alert(key)))
            if share and (remainder := without(rest, Region.of(share))):
                rest = remainder
                parts.append(replace(new, key=key, live=share))
        return [replace(new, key=first, live=rest), *parts]

    def _keys_for(self, new: TrackedMessage, links: Links) -> list[str]:
        """The alerts that a message speaks of. Active ones go before those that have ended."""
        ended: list[str] = []
        for relatives in links.relatives(new, self._now):
            keys = list(dict.fromkeys(old.key for old in relatives))
            if active := [key for key in keys if key in self._active]:
                return active
            ended += keys
        if ended:
            return ended[:1]
        self._active.add(key := self._new_key(new.item.key))
        return [key]

    def _new_key(self, item_key: str) -> str:
        key = item_key
        while key in self._keys or key in self._returned:
            key = key_text(digest(f"{key} {self._now}"))
        self._keys.add(key)
        return key

    def _drop_former_versions(self, listing: Listing) -> None:
        """An edit replaces its entry. One that only ends some areas leaves the others in force."""
        edits = {new.item.key: new for new in self.messages if new.turn == self._turn}
        kept = []
        for old in self.messages:
            if (new := edits.get(old.item.key)) and old.entry not in listing.entries:
                old.left_at = old.left_at or self._now
                if new.message.warnings:
                    continue
            kept.append(old)
        self.messages = kept

    def _override(self, links: Links, revised: Container[str]) -> None:
        """Let each message replace or end what it speaks of, where one of the two is new."""
        region = cache(lambda key: _region_ever(links.of_alert(key)))
        pairs = [(later, part) for later in self.messages for part in later.message.segments]
        # Ends go first, so that they are the reason.
        for later, segment in sorted(pairs, key=lambda pair: not pair[1].end_reason):
            for earlier in links.targets(later):
                if earlier.entry == later.entry or not earlier.live:
                    continue
                # What has left replaces nothing, and what was ended is new again with an edit.
                is_spent = earlier.item.key in revised if segment.end_reason else later.left_at
                if later.turn == self._turn or (earlier.turn == self._turn and not is_spent):
                    live = overridden(earlier, later, segment, region(earlier.key))
                    self._reduce(earlier, live, reason_of(segment))

    def _withdraw(self) -> None:
        """What has left is withdrawn, unless it is all that is left of an alert that is listed."""
        listed = [tracked for tracked in self.messages if tracked.left_at is None]
        held = {tracked.key for tracked in listed if tracked.message.is_actual}
        held -= {tracked.key for tracked in listed if tracked.live}
        for tracked in self.messages:
            if tracked.left_at is not None and tracked.in_force and tracked.key not in held:
                tracked.withdrawn = True
                is_over = all(map(self._is_over, tracked.live))
                reason = EndReason.EXPIRED if is_over else EndReason.WITHDRAWN
                self.reasons.setdefault(tracked.key, reason)

    def _reduce(
        self, tracked: TrackedMessage, live: tuple[Segment, ...], reason: EndReason
    ) -> None:
        if live != tracked.live and not tracked.withdrawn:
            self.reasons.setdefault(tracked.key, reason)
        tracked.live = live

    def _is_over(self, segment: Segment) -> bool:
        return (segment.details.ends or inf) <= self._now


def tracked_message(entry: int, item: Item, now: float, turn: int = 0) -> TrackedMessage:
    """A message that is an alert of its own. A date in the future does not make it the latest."""
    sent = min(date_of(item) or now, now)
    live = message_of(item).warnings
    return TrackedMessage(key=item.key, entry=entry, item=item, sent=sent, turn=turn, live=live)


def by_alert(messages: Iterable[TrackedMessage]) -> dict[str, list[TrackedMessage]]:
    """Messages by the keys of their alerts."""
    alerts = defaultdict[str, list[TrackedMessage]](list)
    for tracked in messages:
        alerts[tracked.key].append(tracked)
    return dict(alerts)


def active_alerts(items: Iterable[Item], now: float) -> list[Item]:
    """The alerts that the items of one document make, with no memory of earlier ones."""
    entries = {
        position: replace(item, key=str(position))
        for position, item in enumerate(items)
        if not says_there_are_none(item)
    }
    tracker = Tracker((), now)
    tracker.take(Listing(entries=entries))
    tracker.expire()
    return list(filter(None, map(alert_item, by_alert(tracker.messages).values())))


def _version(item: Item) -> tuple[object, ...]:
    return date_of(item), item.title, item.content, item.message


def _region_in_force(messages: Sequence[TrackedMessage]) -> Region:
    return Region.of(segment for tracked in messages for segment in tracked.in_force)


def _region_ever(messages: Sequence[TrackedMessage]) -> Region:
    return Region.of(segment for tracked in messages for segment in tracked.message.warnings)
