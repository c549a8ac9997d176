"""The items that a feed keeps: their order, their edits, and how long they stay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..alerts.cap import warning_of
from ..identity.counters import differs_in_a_counter_alone
from .models import Item

DEFAULT_KEEP_DAYS = 30
FEWEST = 50
MOST = 5000
MOST_OF_A_DOCUMENT = 2000
# Edits are announced for the newest items, and for those that were announced lately.
NEWEST = 50
RECENT_SECONDS = 48 * 3600
MAX_RECENT = 500
MAX_UPDATES_A_DAY = 5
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


class RetentionRow(NamedTuple):
    """What decides whether an item stays."""

    key: str
    present: bool
    stored_at: float
    needed: bool
    """It is saved, or waits in a backlog or an inbox."""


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


def is_edit(old: Item, new: Item, *, read_anew: bool) -> bool:
    """Whether a new version says something else. A view count does not.

    When the feed is `read_anew`, the difference may be ours, so the feed must say that it is not.
    """
    if read_anew and not (old.updated and new.updated and old.updated != new.updated):
        return _plain_words(old) != _plain_words(new) and all(map(_plain_words, (old, new)))
    if (old.title, warning_of(old)) != (new.title, warning_of(new)):
        return True
    return old.text_digest != new.text_digest and not differs_in_a_counter_alone(old, new)


def _plain_words(item: Item) -> str:
    """A title that every encoding and every release reads alike, or else nothing."""
    return item.title if item.title.isascii() and not {"<", "&"} & set(item.title) else ""


def with_update(listed: ListedItem, now: float) -> ListedItem | None:
    """Count an edit that is announced. None if the item has had enough of them today."""
    today = tuple(at for at in listed.updates if 0 <= now - at < 86400)
    return replace(listed, updates=(*today, now)) if len(today) < MAX_UPDATES_A_DAY else None


def surplus(items: Sequence[RetentionRow], now: float, keep_days: int) -> list[str]:
    """The keys of those that go, of a feed's items from the newest down."""
    in_document = set(_keys(one for one in items if one.present)[:MOST_OF_A_DOCUMENT])
    staying = [
        one
        for place, one in enumerate(items)
        if place < FEWEST or now - one.stored_at < keep_days * 86400
        if one.key not in in_document
    ]
    kept = in_document.union(_keys(staying)[: MOST - len(in_document)])
    return _keys(one for one in items if one.key not in kept and not one.needed)


def _keys(items: Iterable[RetentionRow]) -> list[str]:
    return [one.key for one in items]
