"""An item in the library, and its place in time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from .models import Item

BOTTOM = -(10**12)
"""A place in time before every date."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedItem:
    """An item in the library, and what has happened to it."""

    item: Item
    found_at: float | None = None
    """None for an item that the feed had before we knew it."""
    listed_at: float
    """Its place in time: its date, but no later than we found it, so that none sticks on top."""
    announced_at: float | None = None
    updates: tuple[float, ...] = ()
    """When edits were announced."""
    waiting: bool = False
    """Whether it is in the backlog."""
    unread: bool = False
    """Whether it starts unread. From then on its marks are the users'."""
    hidden: bool = False
    """Whether the feed's filters keep it out of sight."""
    has_passed: bool = True
    """Whether it was announced, or some version of it has passed the present filters."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LibraryChange:
    """What a poll changes in a feed's library."""

    versions: Sequence[ListedItem] = ()
    """Items that are new to the library, or have changed."""
    renewed: Collection[str] = ()
    """The keys of those that an edit has made new."""
    released: Sequence[ListedItem] = ()
    """Unchanged items that have left the backlog."""
    present: Collection[str] = ()
    """The keys of the items that were read."""
    is_whole: bool = False
    """Whether a complete document was read, so that the items which it lacks have left."""
    left: Collection[str] = ()
    """The keys of the alerts that are not active, whether or not the document lists them."""
    cancelled: Collection[str] = ()
    """The messages that the document has cancelled, where they are not followed as alerts."""


def list_found(item: Item, now: float, *, is_news: bool) -> ListedItem:
    """List an item that has just appeared. News is unread from here on."""
    listed_at = now if item.date is None else min(item.date, now)
    return ListedItem(item=item, found_at=now, listed_at=listed_at, waiting=is_news, unread=is_news)


def list_old(item: Item, position: int, now: float) -> ListedItem:
    """List an item that was there before. Undated ones go below all others, in the feed's order."""
    listed_at = BOTTOM - position if item.date is None else min(item.date, now)
    return ListedItem(item=item, listed_at=listed_at)


def with_version(listed: ListedItem, item: Item, now: float) -> ListedItem:
    """Take an item's new version. It keeps its place, unless it has a date for the first time."""
    if listed.item.date is None and item.date is not None:
        listed = replace(listed, listed_at=min(item.date, listed.found_at or now))
    return replace(listed, item=item)
