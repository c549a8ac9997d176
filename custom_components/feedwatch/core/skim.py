"""The first reading of a feed whose old items are no news, in bounded memory."""

from collections.abc import Iterable
from heapq import heappop, heappush

from .filters import passes
from .latest import NEWEST
from .memory import marks_of
from .models import Entry, Item
from .settings import Settings

# More than are kept, since some may turn out to be the same item.
WHOLE = 2 * NEWEST


def skim(settings: Settings, entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Keep only the marks of items that are too old to be listed or announced.

    A podcast's thousands of episodes would otherwise be in memory at once, and the allocator
    would not give that back.
    """
    kept: list[Entry] = []
    newest: list[tuple[int, int, Item]] = []
    for entry in entries:
        kept.append(entry)
        item = entry.item
        if item and item.date is not None and passes(item, settings.include, settings.exclude):
            heappush(newest, (item.date, 1 - len(kept), item))
        if len(newest) > WHOLE:
            _, position, oldest = heappop(newest)
            kept[-position] = Entry(kept[-position].digest, None, marks_of(oldest))
    return tuple(kept)
