"""The passwords of reader apps. Of each, only a hash of its token is stored."""

from sqlite3 import Connection
from typing import NamedTuple


class AppPassword(NamedTuple):
    """What is known of a password."""

    password_id: str
    user_id: str
    username: str
    name: str
    created_at: float
    last_used_at: float | None = None


_SELECT = f"SELECT {', '.join(AppPassword._fields)} FROM app_passwords"


def add(db: Connection, password: AppPassword, token_hash: str) -> None:
    """Store a new password."""
    db.execute("INSERT INTO app_passwords VALUES (?, ?, ?, ?, ?, ?, ?)", (*password, token_hash))


def of_user(db: Connection, user_id: str) -> list[AppPassword]:
    """A user's passwords, the oldest first."""
    rows = db.execute(f"{_SELECT} WHERE user_id = ? ORDER BY rowid", (user_id,))
    return list(map(AppPassword._make, rows))


def with_token(db: Connection, token_hash: str) -> AppPassword | None:
    """The password that a token belongs to."""
    row = db.execute(f"{_SELECT} WHERE token_hash = ?", (token_hash,)).fetchone()
    return AppPassword._make(row) if row else None


def note_use(db: Connection, password_id: str, now: float) -> None:
    """Note that an app has used a password."""
    db.execute(
        "UPDATE app_passwords SET last_used_at = ? WHERE password_id = ?", (now, password_id)
    )


def delete(db: Connection, user_id: str, password_id: str | None = None) -> bool:
    """Delete one of a user's passwords, or all. Return whether there was any."""
    query = "DELETE FROM app_passwords WHERE user_id = ? AND password_id = coalesce(?, password_id)"
    return db.execute(query, (user_id, password_id)).rowcount > 0
