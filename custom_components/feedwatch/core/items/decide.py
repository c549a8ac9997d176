"""What a poll's answer means: what to announce, and what to remember."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace

from ..alerts.messages import cancelled_by
from ..alerts.state import TrackedAlert
from ..identity.recognition import Recognition
from ..identity.seen import SeenChange
from ..news import Edit, Kind, News
from ..settings import Existing, Settings
from .arrivals import FirstPoll, after_partial_sight, at_first_sight
from .edits import is_publishers, says_otherwise, with_update
from .filters import is_too_old
from .library import LibraryChange, ListedItem, list_found, list_old, with_version
from .models import Document, Item
from .pages import came_meanwhile
from .record import FeedRecord, Validators
from .retention import MOST_OF_A_DOCUMENT
from .selection import newest_first, select


@dataclass(frozen=True, slots=True, kw_only=True)
class PollInput:
    """A feed as it stands before a poll's answer is taken in."""

    record: FeedRecord
    settings: Settings
    now: float
    passes: Callable[[Item], bool]
    """Whether an item passes the feed's filters."""
    listed: Mapping[str, ListedItem] = field(default_factory=dict)
    """By key: the backlog in its order, and the items whose entries were read."""
    latest: Container[str] = ()
    """The keys of the items whose edits are announced."""
    first_poll: FirstPoll = Existing.NONE
    was_failing: bool = False
    detects_alerts: bool = False
    """Whether `alerts` is off only because the feed has not shown that it holds any."""
    language: str = "en"

    def is_news(self, item: Item) -> bool:
        """Whether an item that has appeared is worth announcing."""
        return not is_too_old(item, self.now, self.settings.max_age_hours) and self.passes(item)


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """What changes, and the news."""

    record: FeedRecord
    seen: SeenChange = field(default_factory=SeenChange)
    library: LibraryChange = field(default_factory=LibraryChange)
    announced: tuple[Item, ...] = ()
    """Oldest first, so that the last notification is the newest."""
    updated: tuple[News, ...] = ()
    ended: tuple[News, ...] = ()
    edits: tuple[Edit, ...] = ()
    alerts: Mapping[str, TrackedAlert | None] = field(default_factory=dict)
    """By key, those that have changed. None for one that is forgotten."""
    overflow: int = 0
    """How many waiting items were given up."""

    @property
    def changes_items(self) -> bool:
        """Whether there is anything to write but the record."""
        return bool(self.seen or self.library.versions or self.library.released or self.alerts)

    @property
    def news(self) -> tuple[News, ...]:
        """All that is told, in order."""
        each = (News(Kind.NEW_ITEM, (item,)) for item in self.announced)
        batch = [News(Kind.NEW_BATCH, self.announced)] if self.announced else []
        return (*each, *batch, *self.updated, *self.ended)


@dataclass(slots=True)
class _Edited:
    """What follows from the new versions of listed items."""

    versions: dict[str, ListedItem] = field(default_factory=dict)
    renewed: set[str] = field(default_factory=set)
    updated: list[News] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)


def decide(
    poll: PollInput, document: Document, found: Recognition, validators: Validators
) -> Decision:
    """Take in a document, and release a batch."""
    appeared, partial_since = _arrivals(poll, found)
    unlisted = _list(poll, found, {item.key for item in appeared})
    edited = _edit(poll, found.items.values())
    released = release(poll, unlisted | edited.versions)
    ranked = newest_first(listed.item for listed in unlisted.values())
    no_room = sorted((item.key for item in ranked), key=lambda key: unlisted[key].hidden)
    left_out = set(no_room[MOST_OF_A_DOCUMENT:])
    return Decision(
        record=FeedRecord(
            urls=(poll.settings.url,),
            # The rest of a cut-off document must be asked for again.
            validators=validators if document.complete else Validators(),
            total=released.record.total,
            title=document.title,
            image=document.image,
            moved_to=document.moved_to,
            reading=poll.settings.reading,
            list_selector=poll.settings.list_selector,
            list_is_empty=poll.record.list_is_empty and not document.entries,
            partial_since=None if document.complete else partial_since,
            declares_alerts=document.declares_alerts or poll.record.had_alerts(poll.settings),
            alert_mode=poll.record.alert_mode,
        ),
        seen=found.change,
        library=LibraryChange(
            versions=[
                listed
                for listed in released.library.versions
                if listed.item.key not in left_out or listed.waiting or listed.announced_at
            ],
            renewed=edited.renewed,
            released=released.library.released,
            present=found.items.keys(),
            is_whole=document.complete,
            cancelled=cancelled_by(found.items.values()),
        ),
        announced=released.announced,
        updated=tuple(reversed(edited.updated)),
        edits=tuple(reversed(edited.edits)),
        overflow=released.overflow,
    )


def release(poll: PollInput, versions: Mapping[str, ListedItem]) -> Decision:
    """Announce the newest waiting items. Of one date, new ones go before those that have waited."""
    new = {key: listed for key, listed in versions.items() if key not in poll.listed}
    waiting = {k: v for k, v in (new | dict(poll.listed) | dict(versions)).items() if v.waiting}
    news = (listed.item for listed in waiting.values() if poll.is_news(listed.item))
    batch, backlog, overflow = select(news, poll.settings.max_items)
    staying = {item.key for item in backlog}
    left = {key: replace(waiting[key], waiting=False) for key in waiting if key not in staying}
    for item in batch:
        left[item.key] = replace(left[item.key], announced_at=poll.now)
    return Decision(
        record=replace(poll.record, total=poll.record.total + len(batch)),
        library=LibraryChange(
            versions=[left.get(key, listed) for key, listed in versions.items()],
            released=[listed for key, listed in left.items() if key not in versions],
        ),
        announced=tuple(reversed(batch)),
        overflow=overflow,
    )


def _arrivals(poll: PollInput, found: Recognition) -> tuple[list[Item], float | None]:
    """The items that have appeared, and `partial_since` in case the document is cut off."""
    since, first_poll = poll.record.partial_since, poll.first_poll
    if poll.record.is_new_list(poll.settings) and not isinstance(first_poll, Existing):
        return came_meanwhile(found, first_poll, was_lost=poll.was_failing), None
    if poll.settings.url in poll.record.urls or found.known:
        return after_partial_sight(found, since, poll.now) if since else found.unknown, since
    appeared = at_first_sight(found.unknown, first_poll, poll.now, poll.is_news)
    if isinstance(first_poll, Existing):
        return appeared, None if first_poll is Existing.ALL else poll.now
    return appeared, first_poll


def _list(poll: PollInput, found: Recognition, appeared: Container[str]) -> dict[str, ListedItem]:
    """The items that the library lacks, be they new or old."""
    unlisted = {}
    for position, key in enumerate(found.keys):
        if key in found.items and key not in poll.listed:
            item = found.items[key]
            listed = (
                list_found(item, poll.now, is_news=poll.is_news(item))
                if key in appeared
                else list_old(item, position, poll.now)
            )
            passes = listed.waiting or poll.passes(item)
            unlisted[key] = replace(listed, hidden=not passes, has_passed=passes)
    return unlisted


def _edit(poll: PollInput, items: Iterable[Item]) -> _Edited:
    edited, read_anew = _Edited(), poll.record.is_read_anew(poll.settings)
    for item in items:
        if (old := poll.listed.get(item.key)) is None or old.item == item:
            continue
        passes = poll.passes(item)
        new = with_version(old, item, poll.now)
        new = replace(new, hidden=not passes, has_passed=old.has_passed or passes)
        if passes and not old.waiting and is_publishers(old.item, item, read_anew=read_anew):
            if not (old.has_passed or poll.passes(old.item)):
                new = list_found(item, poll.now, is_news=poll.is_news(item))
                edited.renewed.add(item.key)
            else:
                edited.edits.append(Edit(item, old.item))
                is_update = item.key in poll.latest and says_otherwise(old.item, item)
                if is_update and (counted := with_update(new, poll.now)):
                    new = counted
                    edited.updated.append(News(Kind.ITEM_UPDATED, (item,), previous=old.item))
        edited.versions[item.key] = new
    return edited
