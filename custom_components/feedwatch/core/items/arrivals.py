"""Which unknown items have appeared since the feed was added, and which were there before."""

from collections.abc import Callable

from ..identity.recognition import Recognition
from ..settings import Existing
from .models import Item
from .selection import newest_first

# A server's clock may be a little ahead of ours.
SKEW_SECONDS = 60

type FirstPoll = Existing | float
"""What a feed with no known item announces: as the user chose, or what is dated after a time."""


def at_first_sight(
    items: list[Item], first_poll: FirstPoll, now: float, is_news: Callable[[Item], bool]
) -> list[Item]:
    """Of a document in which nothing is known."""
    match first_poll:
        case Existing.ALL:
            return items
        case Existing.NEWEST:
            return newest_first(filter(is_news, items))[:1]
        case Existing.NONE:
            return []
        case since:
            return [item for item in items if _is_dated_between(item, since, now)]


def after_partial_sight(found: Recognition, since: float, now: float) -> list[Item]:
    """Of a document whose end has always been cut off. What follows the known items was there."""
    known = [place for place, key in enumerate(found.keys) if key in found.known]
    unseen_end = set(found.keys[known[-1] :] if known else ())
    return [
        item
        for item in found.unknown
        if item.key not in unseen_end or _is_dated_between(item, since, now)
    ]


def _is_dated_between(item: Item, since: float, now: float) -> bool:
    """A date in the future does not tell when an item appeared."""
    return since < (item.date or 0) <= now + SKEW_SECONDS
