"""The items that a feed keeps for `get_items` and the dashboard, and their edits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from .models import Item
from .selection import newest_first

NEWEST = 50
RECENT_SECONDS = 48 * 3600
MAX_RECENT = 500
MAX_UPDATES_A_DAY = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Kept:
    """An item without its content, and what has happened to it."""

    item: Item
    found_at: float | None = None
    """None for an item that the feed had before we knew it."""
    listed_at: float
    """Its place in time: its date, but no later than we found it, so that none sticks on top."""
    announced_at: float | None = None
    updates: tuple[float, ...] = ()
    """When edits were announced."""

    @property
    def order(self) -> tuple[float, int]:
        """Sorts the newest first."""
        return -self.listed_at, -(self.item.date or 0)

    @property
    def news_at(self) -> float:
        """When it became news: a digest of "since yesterday" must not miss one found late."""
        return self.listed_at if self.found_at is None else self.found_at


def keep_found(item: Item, now: float) -> Kept:
    """Keep an item that has just appeared."""
    listed_at = now if item.date is None else min(item.date, now)
    return Kept(item=replace(item, content=""), found_at=now, listed_at=listed_at)


def keep_old(items: Sequence[Item], others: Iterable[Kept], now: float) -> list[Kept]:
    """Keep the newest of the items that were there before. Undated ones go below all others."""
    items = newest_first(items)[:NEWEST]
    times = [kept.listed_at for kept in others]
    bottom = min([now, *times, *(item.date for item in items if item.date is not None)]) - 1
    return [
        Kept(
            item=replace(item, content=""),
            listed_at=bottom if item.date is None else min(item.date, now),
        )
        for item in items
    ]


def edit(kept: Kept, item: Item, now: float) -> tuple[Kept, bool]:
    """Take an item's new version. Also return whether the edit is to be announced."""
    today = tuple(at for at in kept.updates if 0 <= now - at < 86400)
    reworded = (item.title, item.text_digest) != (kept.item.title, kept.item.text_digest)
    announce = reworded and len(today) < MAX_UPDATES_A_DAY
    updates = (*today, now) if announce else kept.updates
    return replace(kept, item=replace(item, content=""), updates=updates), announce


def trim(latest: Iterable[Kept], now: float) -> tuple[Kept, ...]:
    """The newest items and those announced lately, newest first."""
    ordered = sorted(latest, key=lambda kept: kept.order)
    announced = sorted(
        (-kept.announced_at, index)
        for index, kept in enumerate(ordered)
        if kept.announced_at is not None and now - kept.announced_at < RECENT_SECONDS
    )
    recent = {index for _, index in announced[:MAX_RECENT]}
    return tuple(kept for index, kept in enumerate(ordered) if index < NEWEST or index in recent)
