"""Setting and clearing marks, and the position in an episode. With no user, for everyone."""

from collections.abc import Collection, Iterable, Mapping
from sqlite3 import Connection

from ..core.items.marks import Mark
from . import bodies, read_marks, readers
from .readers import HOUSEHOLD
from .sql import STORY, as_list, each

type IdsByFeed = Mapping[str, Collection[int]]


def by_feed(
    db: Connection, item_ids: list[int], through: int | None, *, with_duplicates: bool
) -> IdsByFeed:
    """These items, and maybe the others of their stories that were there `through` an id."""
    chosen = f"items.id IN {each('ids')}"
    if with_duplicates:
        chosen += f""" OR story IN (SELECT {STORY} FROM items WHERE {chosen}) AND {STORY} NOT NULL
            AND (:through IS NULL OR +items.id <= :through)"""
    rows = db.execute(
        f"SELECT subentry, items.id FROM items CROSS JOIN feeds ON feeds.id = feed WHERE {chosen}",
        {"ids": as_list(item_ids), "through": through},
    )
    grouped: dict[str, list[int]] = {}
    for feed_id, item_id in rows:
        grouped.setdefault(feed_id, []).append(item_id)
    return grouped


def mark(
    db: Connection, items: IdsByFeed, user_id: str | None, name: Mark, value: bool
) -> IdsByFeed:
    """Return the feeds that this changed. Unless they are read marks, with the items too."""
    reader, changed = readers.number_of(db, user_id), dict[str, Collection[int]]()
    if user_id and reader == HOUSEHOLD:
        return changed  # The user has just been deleted.
    for feed_id, feed in _numbers(db, items):
        if name == "read":
            if read_marks.mark(db, feed, items[feed_id], reader, value):
                changed[feed_id] = ()
        elif item_ids := (_set if value else _clear)(db, items[feed_id], reader, name):
            changed[feed_id] = item_ids
        if name == "played" and _delete_positions(db, items[feed_id], reader):
            changed.setdefault(feed_id, ())
    return changed


def save_position(db: Connection, item_id: int, user_id: str | None, seconds: int) -> None:
    """Note how far an episode was heard."""
    db.execute(
        """INSERT OR REPLACE INTO positions SELECT items.id, readers.id, :seconds
        FROM items, readers WHERE items.id = :item AND (:user IS NULL OR user = :user)""",
        {"item": item_id, "user": user_id, "seconds": seconds},
    )


def forget(db: Connection, feed_ids: Iterable[str], user_id: str) -> None:
    """Delete a user's marks of some feeds."""
    if (reader := readers.number_of(db, user_id)) == HOUSEHOLD:
        return
    for _, feed in _numbers(db, feed_ids):
        read_marks.forget(db, feed, reader)
        rows = db.execute(
            """DELETE FROM marks WHERE reader = ? AND item IN (SELECT id FROM items WHERE feed = ?)
            RETURNING item""",
            (reader, feed),
        )
        item_ids = {item_id for (item_id,) in rows}
        _sum_up(db, item_ids, "saved")
        _sum_up(db, item_ids, "played")


def _numbers(db: Connection, feed_ids: Iterable[str]) -> list[tuple[str, int]]:
    query = f"SELECT subentry, id FROM feeds WHERE subentry IN {each('feeds')}"
    return db.execute(query, {"feeds": as_list(feed_ids)}).fetchall()


def _set(db: Connection, item_ids: Collection[int], reader: int, name: Mark) -> set[int]:
    """The household's own row says that a mark is everyone's, also for users yet to come."""
    rows = db.execute(
        f"""INSERT OR IGNORE INTO marks SELECT items.id, :mark, readers.id FROM items, readers
        WHERE items.id IN {each("ids")} AND :reader IN (readers.id, {HOUSEHOLD}) RETURNING item""",
        {"ids": as_list(item_ids), "mark": name, "reader": reader},
    )
    return _sum_up(db, {item_id for (item_id,) in rows}, name)


def _clear(db: Connection, item_ids: Collection[int], reader: int, name: Mark) -> set[int]:
    rows = db.execute(
        f"""DELETE FROM marks WHERE item IN {each("ids")} AND mark = :mark
        AND (:reader = {HOUSEHOLD} OR reader IN (:reader, {HOUSEHOLD})) RETURNING item""",
        {"ids": as_list(item_ids), "mark": name, "reader": reader},
    )
    return _sum_up(db, {item_id for (item_id,) in rows}, name)


def _sum_up(db: Connection, item_ids: set[int], name: Mark) -> set[int]:
    """Have the items' own column say whether anyone has the mark. Return the same items."""
    db.execute(
        f"""UPDATE items SET {name} = NOT {name} WHERE id IN {each("ids")}
        AND {name} != EXISTS (SELECT 1 FROM marks WHERE item = items.id AND mark = :mark)""",
        {"ids": as_list(item_ids), "mark": name},
    )
    if name == "saved":
        bodies.drop_saved_versions(db, list(item_ids))
    return item_ids


def _delete_positions(db: Connection, item_ids: Collection[int], reader: int) -> int:
    return db.execute(
        f"""DELETE FROM positions WHERE item IN {each("ids")}
        AND (:reader = {HOUSEHOLD} OR reader IN (:reader, {HOUSEHOLD}))""",
        {"ids": as_list(item_ids), "reader": reader},
    ).rowcount
