"""Which items make a short round of news."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .models import Item
from .words import fold_for_search

RECENT_SECONDS = 86400


class Candidate(NamedTuple):
    """An item that could be told."""

    feed_id: str
    listed_at: float
    title: str


def lists_offers(latest: Sequence[Item]) -> bool:
    """Whether a feed is one of offers. A report that names a price is still news."""
    return sum(item.price is not None for item in latest) * 2 > len(latest)


def in_turn(newest_first: Sequence[Candidate]) -> list[int]:
    """The places of the items in the order of telling: each headline once, the feeds in turn.

    Only the last day's items take turns, so a feed that has gone quiet brings up nothing old.
    """
    turns: dict[int, tuple[bool, int]] = {}
    titles, told = set[str](), Counter[str]()
    for place, (feed_id, listed_at, title) in enumerate(newest_first):
        if (folded := fold_for_search(title).rstrip(".!")) not in titles:
            titles.add(folded)
            is_old = listed_at < newest_first[0].listed_at - RECENT_SECONDS
            turns[place] = (is_old, 0 if is_old else told[feed_id])
            told[feed_id] += 1
    return sorted(turns, key=turns.__getitem__)
