"""The outbox's deliveries, and when each lane last sent one."""

from collections.abc import Iterable, Mapping
from sqlite3 import Connection

from ..core.deliveries import MAX_SPACING_DAYS, Delivery
from . import formats as f
from .damage import readable


def load(db: Connection) -> tuple[list[Delivery], dict[str, float]]:
    """All deliveries in the order in which they were added, and the lanes' times."""
    rows = db.execute("SELECT id, delivery FROM deliveries ORDER BY rowid")
    deliveries = list(readable("deliveries", rows, lambda _, text: f.load(f.read_delivery, text)))
    lanes = db.execute("SELECT lane, last_sent FROM lanes")
    return deliveries, dict(readable("lanes", lanes, lambda lane, at: (lane, f.number(at))))


def change(
    db: Connection,
    deliveries: Iterable[Delivery] = (),
    deleted: Iterable[str] = (),
    last_sent: Mapping[str, float] | None = None,
) -> None:
    """Add, replace and delete deliveries. Lanes that no spacing can reach back to are forgotten."""
    db.executemany(
        """INSERT INTO deliveries VALUES (?, ?)
        ON CONFLICT DO UPDATE SET delivery = excluded.delivery""",
        ((delivery.id, f.dump(delivery)) for delivery in deliveries),
    )
    db.executemany("DELETE FROM deliveries WHERE id = ?", zip(deleted))
    if last_sent:
        db.executemany("INSERT OR REPLACE INTO lanes VALUES (?, ?)", last_sent.items())
        oldest = max(last_sent.values()) - MAX_SPACING_DAYS * 86400
        db.execute("DELETE FROM lanes WHERE last_sent < ?", (oldest,))
