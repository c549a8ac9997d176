"""What a poll's answer means: what to announce, and what to remember."""

from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace

from ..alerts.cap import cancelled_by
from ..identity.recognition import Recognition
from ..identity.seen import SeenChange
from ..news import Kind, News
from ..settings import Existing, Settings
from . import library
from .filters import is_too_old
from .library import ListedItem
from .models import Document, Item, Outline
from .selection import MAX_BACKLOG, newest_first, select_new

# A server's clock may be a little ahead of ours.
SKEW_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Validators:
    """What tells that an answer is the same as the last. They stand for the stored items."""

    etag: str | None = None
    last_modified: str | None = None
    body: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class FeedRecord:
    """What is known of a feed's last document."""

    urls: tuple[str, ...] = ()
    """Where the items came from: none before the first poll, and two around a move."""
    validators: Validators = Validators()
    total: int = 0
    title: str = ""
    image: str | None = None
    filter: int = 0
    """The digest of the filter under which the feed was last read in full."""
    reading: str = ""
    """`Settings.reading` at that time."""
    emptied_at: float | None = None
    """Since when the document has held no item."""

    def is_current(self, settings: Settings) -> bool:
        """Whether an unchanged answer or entry may be skipped, under these settings."""
        return (
            settings.url in self.urls
            and self.filter == settings.filter.digest
            and self.reading == settings.reading
        )

    def is_read_anew(self, settings: Settings) -> bool:
        """Whether the same bytes may now give other words or dates."""
        return self.reading != settings.reading


@dataclass(frozen=True, slots=True)
class FeedItems:
    """The part of a feed's library that a poll needs."""

    listed: Mapping[str, ListedItem] = field(default_factory=dict)
    """By key: the backlog in its order, and the items whose entries were read."""
    latest: Container[str] = ()
    """The keys of the items whose edits are announced."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """What changes, and the news."""

    record: FeedRecord
    seen: SeenChange = field(default_factory=SeenChange)
    versions: Collection[ListedItem] = ()
    """Items that are new to the library, or have changed."""
    moved: tuple[ListedItem, ...] = ()
    """Unchanged items that have left the backlog."""
    dropped: tuple[str, ...] = ()
    """The keys of listed items that the filter now keeps out."""
    relisted: tuple[str, ...] = ()
    """The keys of the read items that pass it."""
    shared_links: Container[str] = ()
    cancelled: frozenset[str] = frozenset()
    """The identifiers of alerts that the document has cancelled."""
    is_whole: bool = False
    """Whether a complete document was read, so that the items which it lacks have left."""
    is_refiltered: bool = False
    is_new_address: bool = False
    is_other_feed: bool = False
    """Whether the listed items are those of a feed that was at the old address."""
    announced: tuple[Item, ...] = ()
    """Oldest first, so that the last notification is the newest."""
    updated: tuple[News, ...] = ()
    overflow: int = 0
    """How many waiting items were given up."""

    @property
    def changes_items(self) -> bool:
        """Whether there is anything to write but the record."""
        return bool(self.seen or self.versions or self.moved or self.dropped)

    @property
    def news(self) -> tuple[News, ...]:
        """All that is told, in order."""
        each = (News(Kind.NEW_ITEM, (item,)) for item in self.announced)
        batch = [News(Kind.NEW_BATCH, self.announced)] if self.announced else []
        return (*each, *batch, *self.updated)


type FirstPoll = Existing | float
"""What an empty record announces: as the user chose, or what is dated after a time."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PollInput:
    """A poll of a feed, as it stands before its answer is taken in."""

    record: FeedRecord
    settings: Settings
    now: float
    items: FeedItems
    wanted: Container[str]
    """The keys of the read and the waiting items that pass the filter."""
    first_poll: FirstPoll = Existing.NONE


def decide(poll: PollInput, document: Document, found: Recognition) -> Decision:
    """Take in a document, and release a batch."""
    record, settings, listed = poll.record, poll.settings, poll.items.listed
    is_new_address = settings.url not in record.urls
    wanted = [Outline(key, found.items[key].date) for key in found.items if key in poll.wanted]
    fresh = [item for item in wanted if item.key not in found.known]
    news = [item for item in fresh if not is_too_old(item, poll.now, settings.max_age_hours)]
    is_first_sight = is_new_address and not found.known
    if is_first_sight:
        news = fresh = _first_news(
            news, Existing.NONE if record.urls else poll.first_poll, poll.now
        )

    edited, updated = _edits(poll, (found.items[key] for key in found.items if key in listed))
    newest = _newest(wanted, library.MOST_OF_A_DOCUMENT)
    with_a_chance = set(_newest(news, settings.max_items + MAX_BACKLOG))
    kept = {*newest, *edited}
    new = {
        key: library.list_found(found.items[key], poll.now, is_news=key in with_a_chance)
        for key, _ in fresh
        if key in kept or key in with_a_chance
    }
    decision = _release(poll, new | edited)
    changed = {
        one.item.key: one
        for one in decision.versions
        if one.item.key in kept or one.waiting or one.announced_at
    }
    unwanted = (key for key in found.items if key not in poll.wanted)
    return replace(
        decision,
        record=replace(
            decision.record,
            urls=(settings.url,),
            title=document.title,
            image=document.image,
            filter=settings.filter.digest,
            reading=settings.reading,
            emptied_at=None if found.keys else record.emptied_at or poll.now,
        ),
        seen=found.change,
        versions=_with_old(changed, [key for key in newest if key not in listed], found, poll.now),
        dropped=(*decision.dropped, *(key for key in unwanted if key in listed)),
        relisted=tuple(item.key for item in wanted),
        shared_links=found.shared_links,
        cancelled=frozenset(cancelled_by(found.items.values())),
        is_whole=document.complete,
        is_refiltered=record.filter != settings.filter.digest,
        is_new_address=is_new_address,
        is_other_feed=is_first_sight and bool(record.urls and wanted),
        updated=updated,
        overflow=decision.overflow + len(news) - len(with_a_chance),
    )


def release(poll: PollInput) -> Decision:
    """Announce the newest of the waiting items."""
    return _release(poll, {})


def _newest(items: Iterable[Outline], count: int) -> list[str]:
    return [item.key for item in newest_first(items)[:count]]


def _first_news(items: list[Outline], first_poll: FirstPoll, now: float) -> list[Outline]:
    if isinstance(first_poll, Existing):
        how_many = {Existing.NONE: 0, Existing.NEWEST: 1, Existing.ALL: len(items)}
        return select_new(items, (), how_many[first_poll])
    # A date in the future does not tell when an item appeared.
    return [item for item in items if first_poll < (item.date or 0) <= now + SKEW_SECONDS]


def _with_old(
    changed: Mapping[str, ListedItem], unlisted: Iterable[str], found: Recognition, now: float
) -> Collection[ListedItem]:
    """Add the items that the library lacks although they are not new."""
    positions = {key: position for position, key in enumerate(found.keys)}

    def version(key: str) -> ListedItem:
        return changed.get(key) or library.list_old(found.items[key], positions[key], now)

    return [version(key) for key in dict.fromkeys((*changed, *unlisted))]


def _edits(
    poll: PollInput, items: Iterable[Item]
) -> tuple[dict[str, ListedItem], tuple[News, ...]]:
    """Return the listed items that have changed, and the edits to announce, oldest first."""
    read_anew = poll.record.is_read_anew(poll.settings)
    edited, updated = {}, []
    for item in items:
        old = poll.items.listed.get(item.key)
        if old is None or old.item == item or not (old.waiting or item.key in poll.wanted):
            continue
        edited[item.key] = new = library.with_version(old, item, poll.now)
        if old.waiting or item.key not in poll.items.latest:
            continue
        is_edit = library.is_edit(old.item, item, read_anew=read_anew)
        if is_edit and (counted := library.with_update(new, poll.now)):
            edited[item.key] = counted
            updated.append(News(Kind.ITEM_UPDATED, (item,), previous=old.item))
    return edited, tuple(reversed(updated))


def _release(poll: PollInput, versions: dict[str, ListedItem]) -> Decision:
    """Among items of one date, those that were just found go before those that have waited."""
    settings, listed = poll.settings, poll.items.listed
    new = {key: one for key, one in versions.items() if key not in listed}
    waiting = {key: one for key, one in (new | dict(listed) | versions).items() if one.waiting}
    ranked = newest_first(
        one.item
        for key, one in waiting.items()
        if key in poll.wanted and not is_too_old(one.item, poll.now, settings.max_age_hours)
    )
    batch, rest = ranked[: settings.max_items], ranked[settings.max_items :]
    staying = {item.key for item in rest[:MAX_BACKLOG]}
    moved = {key: replace(one, waiting=False) for key, one in waiting.items() if key not in staying}
    for item in batch:
        moved[item.key] = replace(moved[item.key], announced_at=poll.now)
    return Decision(
        record=replace(poll.record, total=poll.record.total + len(batch)),
        versions=tuple(moved.get(key, one) for key, one in versions.items()),
        moved=tuple(one for key, one in moved.items() if key not in versions),
        dropped=tuple(key for key in waiting if key not in poll.wanted),
        announced=tuple(reversed(batch)),
        overflow=len(rest) - len(staying),
    )
