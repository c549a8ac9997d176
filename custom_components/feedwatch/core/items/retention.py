"""How long items stay."""

from collections.abc import Sequence
from typing import NamedTuple

DEFAULT_KEEP_DAYS = 30
KEEP_UNREAD_DAYS = 180
# An item that leaves the feed may be back in a week, and must then still have its marks.
KEEP_ABSENT_DAYS = 8
FEWEST = 50
MOST = 5000
MOST_OF_A_DOCUMENT = 2000


class RetentionRow(NamedTuple):
    """What decides whether an item stays."""

    id: int
    stored_at: float
    left_at: float | None
    """When it left the feed's document. None while it is there."""
    hidden: bool = False
    awaited: bool = False
    """It is unread for someone who reads this feed."""
    needed: bool = False
    """It is saved, or waits in a backlog or an inbox."""


def surplus(items: Sequence[RetentionRow], now: float, keep_days: int) -> list[int]:
    """The ids of those that go, of a feed's items from the newest down."""

    def is_young(item: RetentionRow) -> bool:
        days = max(keep_days, KEEP_UNREAD_DAYS) if item.awaited else keep_days
        is_awaited_back = item.left_at is not None and now - item.left_at < KEEP_ABSENT_DAYS * 86400
        return is_awaited_back or now - item.stored_at < days * 86400

    hidden_last = sorted(items, key=lambda item: item.hidden)
    present = set([item for item in hidden_last if item.left_at is None][:MOST_OF_A_DOCUMENT])
    # Both, so that neither a filter nor its removal leaves fewer.
    anyway = {*present, *items[:FEWEST], *hidden_last[:FEWEST]}
    staying = [item for item in items if item in anyway or is_young(item)]
    kept = set(sorted(staying, key=lambda item: (item.hidden, item not in present))[:MOST])
    return [item.id for item in items if item not in kept and not item.needed]
