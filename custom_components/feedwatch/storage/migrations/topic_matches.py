"""Which items pass the filters of topics."""

from sqlite3 import Connection

from ..sql import run_script

_TABLES = """
CREATE TABLE selections (
    id INTEGER PRIMARY KEY,
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    filter TEXT NOT NULL,
    UNIQUE (feed, filter)
);
CREATE TABLE matches (
    selection INTEGER NOT NULL REFERENCES selections ON DELETE CASCADE,
    item INTEGER NOT NULL,
    active INTEGER,
    PRIMARY KEY (selection, item)
) WITHOUT ROWID;
CREATE TRIGGER matches_of_deleted_item AFTER DELETE ON items BEGIN
    DELETE FROM matches
    WHERE selection IN (SELECT id FROM selections WHERE feed = old.feed) AND item = old.id;
END;
"""


def migrate(db: Connection) -> None:
    """Make the tables."""
    run_script(db, _TABLES)
