"""How feeds publish, for the page's table."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from sqlite3 import Connection
from typing import NamedTuple

from .sql import FEED, IS_SHOWN

_TIMES = f"SELECT listed_at FROM items WHERE feed = {FEED} AND {IS_SHOWN}"


class Overview(NamedTuple):
    """A feed's items by the times at which they are listed."""

    days: list[int]
    """How many there are from each midnight to the next."""
    latest: list[float]
    """The newest times, newest first."""


def overview(
    db: Connection, feed_ids: Iterable[str], midnights: Sequence[float], latest: int
) -> dict[str, Overview]:
    """By feed. It reads an index alone. An item with no time is listed below 0, and left out."""

    def of(feed_id: str) -> Overview:
        values = {"feed": feed_id, "since": midnights[0], "latest": latest}
        recent = db.execute(f"{_TIMES} AND listed_at >= :since ORDER BY 1", values).fetchall()
        starts = [*(bisect_left(recent, (at,)) for at in midnights), len(recent)]
        newest = db.execute(f"{_TIMES} AND listed_at > 0 ORDER BY 1 DESC LIMIT :latest", values)
        return Overview([end - start for start, end in pairwise(starts)], [at for (at,) in newest])

    return {feed_id: of(feed_id) for feed_id in feed_ids}
