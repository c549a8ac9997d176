"""The passwords of reader apps."""

from sqlite3 import Connection


def migrate(db: Connection) -> None:
    """Make the table."""
    db.execute(
        """CREATE TABLE app_passwords (
            password_id TEXT PRIMARY KEY,
            user_id TEXT NOT NULL,
            username TEXT NOT NULL,
            name TEXT NOT NULL,
            created_at REAL NOT NULL,
            last_used_at REAL,
            token_hash TEXT NOT NULL UNIQUE
        )"""
    )
