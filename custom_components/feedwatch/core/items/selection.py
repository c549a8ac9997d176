"""Which unseen items a poll announces."""

from collections.abc import Container, Iterable

from .models import Item, Outline

MAX_BACKLOG = 2000


def newest_first[T: Item | Outline](items: Iterable[T]) -> list[T]:
    """Dated items from the newest down, then undated ones. Ties stay in the order given."""
    return sorted(items, key=lambda item: (item.date is None, -(item.date or 0)))


def select_new[T: Item | Outline](
    items: Iterable[T], seen: Container[str], max_items: int
) -> list[T]:
    """At most `max_items` unseen items, newest first, and no key twice."""
    unseen: dict[str, T] = {}
    for item in items:
        if item.key not in seen:
            unseen.setdefault(item.key, item)
    return newest_first(unseen.values())[:max_items]
