"""The database's tables, as numbered migrations.

Never change a released migration: add one, and a sample under tests/integration/storage.
"""

from sqlite3 import Connection

from . import (
    app_passwords,
    articles,
    first_tables,
    packed_library,
    topic_matches,
    tracked_alerts,
    trigger_memory,
    users_marks,
)

MIGRATIONS = (
    first_tables.migrate,
    packed_library.migrate,
    trigger_memory.migrate,
    articles.migrate,
    tracked_alerts.migrate,
    users_marks.migrate,
    topic_matches.migrate,
    app_passwords.migrate,
)


def version_of(db: Connection) -> int:
    """How many migrations a database has had."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: Connection, up_to: int = len(MIGRATIONS)) -> None:
    """Apply the missing migrations, within the caller's transaction."""
    for number in range(version_of(db), up_to):
        MIGRATIONS[number](db)
        db.execute(f"PRAGMA user_version = {number + 1}")
