"""What a poll, or the clock alone, means for a feed's alerts. They wait for no limit."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..identity.recognition import Recognition
from ..identity.seen import Seen, key_text
from ..items.arrivals import at_first_sight
from ..items.decide import Decision, PollInput
from ..items.library import ListedItem, list_found, list_old
from ..items.models import Document, Item
from ..items.selection import newest_first
from ..news import Edit, Kind, News
from .areas import Region
from .messages import (
    TrackedMessage,
    alert_item,
    date_of,
    message_of,
    says_there_are_none,
    with_message,
)
from .model import Alert, Area, EndReason
from .state import AlertMode, Ending, TrackedAlert, mode_of
from .tracking import Listing, Tracker, by_alert, tracked_message


@dataclass(frozen=True, slots=True, kw_only=True)
class AlertInput:
    """A feed's alerts as they stand, and what an answer says of them."""

    tracked: Mapping[str, TrackedAlert] = field(default_factory=dict)
    untracked: Sequence[ListedItem] = ()
    """The items in the feed's document, when `alerts` has changed since the last poll."""
    inactive: Container[str] = ()
    """The keys of those of them that are not active."""
    listing: Listing | None = None
    """None if no document was read."""
    seen_before: Container[str] = ()
    """The keys of the entries of the last document."""
    is_first_sight: bool = False
    is_confirmed: bool = False
    """Whether the feed has just shown that it has nothing more to say."""


def with_document(
    given: AlertInput,
    poll: PollInput,
    document: Document,
    found: Recognition,
    present: Mapping[int, Seen],
) -> AlertInput:
    """Add what a document says. Entries that `identity` takes for one item may differ in area."""
    mode, seen = mode_of(poll.settings), {**present, **found.change.added}
    seen_before = {key_text(entry.key) for entry in present.values()}
    entries = {
        entry.digest: entry.item and replace(entry.item, key=key_text(seen[entry.digest].key))
        for entry in document.entries
        if not entry.item or (mode.takes(entry.item) and not says_there_are_none(entry.item))
    }
    returned = found.known - seen_before
    return replace(
        given,
        listing=Listing(entries=entries, complete=document.complete, returned=returned),
        seen_before=seen_before,
        is_first_sight=poll.settings.url not in poll.record.urls and not found.known,
        is_confirmed=document.complete,
    )


def decide_alerts(poll: PollInput, given: AlertInput, rest: Decision) -> Decision:
    """Add a feed's alerts to what was decided about the `rest` of its items."""
    mode = mode_of(poll.settings)
    before = {
        key: alert
        for key, alert in given.tracked.items()
        if mode is not AlertMode.OFF and all(mode.takes(old.item) for old in alert.messages)
    }
    waiting = []
    for listed in given.untracked:
        if listed.item.key not in before and mode.takes(listed.item):
            message = _adopted(listed.item, given, poll.now)
            if listed.waiting:
                waiting.append(message)
            else:
                before[message.key] = TrackedAlert(messages=(message,))
    known = [message for alert in before.values() for message in alert.messages]

    tracker = Tracker([*known, *waiting], poll.now)
    if given.listing:
        tracker.take(given.listing)
    tracker.expire()
    outcome = _Outcome(poll, given, before, tracker, {message.key for message in waiting})
    return outcome.added_to(rest)


def _adopted(item: Item, given: AlertInput, now: float) -> TrackedMessage:
    """Which entry it was read from shows at the next poll, which reads them all."""
    message = tracked_message(0, item, now)
    if item.key in given.inactive or says_there_are_none(item):
        message.live = ()
    return message


class _Outcome:
    """Compares each alert with what it was."""

    def __init__(
        self,
        poll: PollInput,
        given: AlertInput,
        before: Mapping[str, TrackedAlert],
        tracker: Tracker,
        waiting: Container[str],
    ) -> None:
        self._poll, self._given, self._before, self._tracker = poll, given, before, tracker
        self._waiting = waiting
        self._read_anew = given.listing is not None and poll.record.is_read_anew(poll.settings)
        self._versions: dict[str, ListedItem] = {}
        self._begun: list[Item] = []
        self._renewed: list[Item] = []
        self._left: list[str] = []
        self._updated: list[News] = []
        self._edits: list[Edit] = []
        self._ended: list[News] = []

    def added_to(self, rest: Decision) -> Decision:
        """The whole decision."""
        poll, alerts = self._poll, self._follow_all()
        begun = self._begun
        if self._given.is_first_sight:
            begun = at_first_sight(begun, poll.first_poll, poll.now, poll.is_news)
        announced = newest_first(filter(poll.is_news, (*begun, *self._renewed)))[::-1]
        for item in announced:
            listed = list_found(item, poll.now, is_news=True)
            self._versions[item.key] = replace(listed, waiting=False, announced_at=poll.now)
        mode = mode_of(poll.settings)
        # Until the document has been read in the new way, its entries must not be skipped.
        is_unread = mode != poll.record.alert_mode and not self._given.listing
        return replace(
            rest,
            record=replace(
                rest.record,
                total=rest.record.total + len(announced),
                alert_mode=mode,
                reading="" if is_unread else rest.record.reading,
            ),
            library=replace(
                rest.library,
                versions=[*rest.library.versions, *self._versions.values()],
                renewed=[*rest.library.renewed, *(item.key for item in self._renewed)],
                left=self._left,
            ),
            alerts={
                key: alerts.get(key)
                for key in self._given.tracked.keys() | alerts.keys()
                if alerts.get(key) != self._given.tracked.get(key)
            },
            announced=(*rest.announced, *announced),
            updated=(*rest.updated, *self._updated),
            edits=(*rest.edits, *self._edits),
            ended=tuple(sorted(self._ended, key=lambda news: news.items[0].date or 0)),
        )

    def _follow_all(self) -> dict[str, TrackedAlert]:
        for key, found in by_alert(self._tracker.messages).items():
            if key in self._before and self._is_back(self._before[key], found):
                self._tracker.begin_anew(key)
        after, alerts = by_alert(self._tracker.messages), {}
        for key in dict.fromkeys((*self._before, *after)):
            messages = tuple(after.get(key, ()))
            if old := self._before.get(key):
                alert = self._follow(key, old, messages)
            else:
                alert = self._begin(messages)
            if alert.messages or alert.owed:
                alerts[key] = alert
        return alerts

    def _is_back(self, old: TrackedAlert, messages: Sequence[TrackedMessage]) -> bool:
        """Whether an alert warns again after its end, which makes it another one."""
        if tuple(messages) == old.messages or not (item := alert_item(messages)):
            return False
        was, passes = alert_item(old.messages), self._poll.passes
        return was is None or (old.has_ended and passes(item) and not passes(was))

    def _begin(self, messages: tuple[TrackedMessage, ...]) -> TrackedAlert:
        first = messages[0]
        if item := alert_item(messages):
            is_old = self._read_anew and first.key in self._given.seen_before
            if first.key in self._waiting or not is_old:
                self._begun.append(item)
        else:
            item = with_message(replace(first.item, key=first.key), message_of(first.item))
            self._left.append(item.key)
        self._list(item)
        return TrackedAlert(messages=messages)

    def _follow(
        self, key: str, old: TrackedAlert, messages: tuple[TrackedMessage, ...]
    ) -> TrackedAlert:
        endings = list(old.owed)
        is_adopted = key not in self._given.tracked
        if messages != old.messages or is_adopted:
            was, item = alert_item(old.messages), alert_item(messages)
            if item is None:
                self._left.append(key)
            elif item != was or is_adopted:
                self._list(item)
            if was and item != was and not old.has_ended:
                endings += self._change(was, item)
        return TrackedAlert(
            messages=messages,
            has_ended=old.has_ended or any(ending.rest is None for ending in endings),
            owed=tuple(self._tell(endings)),
        )

    def _change(self, was: Item, item: Item | None) -> list[Ending]:
        """Note what is news in an alert's new version. Return what of it has ended."""
        poll = self._poll
        reason = self._tracker.reasons.get(was.key, EndReason.WITHDRAWN)
        if item is None or not poll.passes(item):
            # The alerts of an old address end untold.
            is_moved = self._given.listing and poll.settings.url not in poll.record.urls
            return [Ending(item=was, reason=reason)] if poll.passes(was) and not is_moved else []
        if self._read_anew and _essentials(was) == _essentials(item):
            return []
        if not poll.passes(was):
            self._renewed.append(item)
            return []
        if _meaning(was, poll.now) != _meaning(item, poll.now) or _is_retitled(was, item):
            self._updated.append(News(Kind.ITEM_UPDATED, (item,), previous=was))
        return [Ending(item=was, reason=reason, rest=item)]

    def _tell(self, endings: Iterable[Ending]) -> Iterable[Ending]:
        """Tell of ends. Yield those that a good poll has yet to confirm."""
        for ending in endings:
            item, reason, is_told = ending.item, ending.reason, ending.is_told
            confirmed = self._given.is_confirmed or reason is not EndReason.EXPIRED
            if not confirmed:
                yield replace(ending, is_told=True)
                if is_told:
                    continue
            if ending.rest:
                self._edits.append(
                    Edit(ending.rest, item, reason=reason, confirmed=confirmed, repeated=is_told)
                )
            else:
                ended = News(Kind.ITEM_ENDED, (item,), reason=reason)
                self._ended.append(replace(ended, confirmed=confirmed, repeated=is_told))

    def _list(self, item: Item) -> None:
        passes = self._poll.passes(item)
        listed = list_old(item, 0, self._poll.now)
        self._versions[item.key] = replace(listed, hidden=not passes, has_passed=passes)


def _essentials(item: Item) -> tuple[object, ...]:
    """What every way of reading a message gives alike."""
    return item.guid, date_of(item), item.alert and item.alert.severity


def _meaning(item: Item, now: float) -> tuple[object, ...]:
    """What makes a reissue an update. Each has a new title, and starts when it is sent."""
    alert = item.alert or Alert()
    starts = alert.starts if (alert.starts or 0) > now else None
    region = Region.of_areas([Area(names=alert.areas, codes=alert.codes)])
    rest = replace(alert, areas=(), codes=(), starts=starts)
    return rest, region.names or region.codes, region.zones, set(item.shapes), item.content


def _is_retitled(was: Item, item: Item) -> bool:
    return was.guid == item.guid and was.title != item.title
