"""What rules need to know of a feed's items, hidden ones too."""

from sqlite3 import Connection

from ..core.items.models import Item
from .items import versions_of
from .sql import FEED, IS_ACTIVE


def latest_items(db: Connection, feed_id: str, limit: int) -> list[Item]:
    """A feed's newest items, without their whole texts."""
    rows = db.execute(
        f"SELECT id FROM items WHERE feed = {FEED} ORDER BY listed_at DESC LIMIT :limit",
        {"feed": feed_id, "limit": limit},
    )
    return list(versions_of(db, [item_id for (item_id,) in rows], content=False).values())


def feeds_with_items_after(db: Connection, item_id: int) -> set[str]:
    """The feeds that have stored an item since this one."""
    rows = db.execute(
        "SELECT subentry FROM feeds WHERE id IN (SELECT feed FROM items WHERE id > ?)", (item_id,)
    )
    return {feed_id for (feed_id,) in rows}


def inactive_ids(db: Connection, feed_id: str, now: float) -> set[int]:
    """The ids of a feed's items that are not active."""
    rows = db.execute(
        f"SELECT id FROM items WHERE feed = {FEED} AND NOT {IS_ACTIVE}",
        {"feed": feed_id, "now": now},
    )
    return {item_id for (item_id,) in rows}
