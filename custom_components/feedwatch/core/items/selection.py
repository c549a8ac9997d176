"""Which of the waiting items a poll announces."""

from collections.abc import Iterable
from typing import NamedTuple

from .models import Item

MAX_BACKLOG = 2000


class Selection(NamedTuple):
    """Waiting items, parted. Each part has the newest first."""

    batch: list[Item]
    backlog: list[Item]
    overflow: int
    """How many are given up."""


def newest_first(items: Iterable[Item]) -> list[Item]:
    """Dated items from the newest down, then undated ones. Ties stay in the order given."""
    return sorted(items, key=lambda item: (item.date is None, -(item.date or 0)))


def select(waiting: Iterable[Item], max_items: int) -> Selection:
    """The newest are announced, and the next wait."""
    ranked = newest_first(waiting)
    rest = ranked[max_items:]
    return Selection(ranked[:max_items], rest[:MAX_BACKLOG], max(len(rest) - MAX_BACKLOG, 0))
