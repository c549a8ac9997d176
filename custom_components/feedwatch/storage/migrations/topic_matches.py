"""Which items the topics hold. All of it follows from the items, and can be worked out again."""

from sqlite3 import Connection

from ..sql import run_script

_NOTE_CHANGE = """INSERT INTO changed_items (item)
    SELECT id FROM items WHERE feed IN (SELECT feed FROM selections) AND id ="""
_TABLES = f"""
CREATE TABLE selections (
    id INTEGER PRIMARY KEY,
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE,
    is_complete INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX selections_of_feed ON selections (feed);
CREATE TABLE matches (
    selection INTEGER NOT NULL REFERENCES selections ON DELETE CASCADE,
    item INTEGER NOT NULL,
    while_active INTEGER,
    change INTEGER NOT NULL,
    PRIMARY KEY (selection, item)
) WITHOUT ROWID;
CREATE TRIGGER matches_of_deleted_item AFTER DELETE ON items BEGIN
    DELETE FROM matches
    WHERE selection IN (SELECT id FROM selections WHERE feed = old.feed) AND item = old.id;
END;

CREATE TABLE changed_items (change INTEGER PRIMARY KEY AUTOINCREMENT, item INTEGER NOT NULL);
CREATE TRIGGER body_stored AFTER INSERT ON bodies BEGIN
    {_NOTE_CHANGE} new.id;
END;
CREATE TRIGGER article_stored AFTER INSERT ON articles BEGIN
    {_NOTE_CHANGE} new.id;
END;
CREATE TRIGGER saved_version_dropped AFTER DELETE ON saved_versions BEGIN
    {_NOTE_CHANGE} old.id;
END;
"""


def migrate(db: Connection) -> None:
    """Make the tables."""
    run_script(db, _TABLES)
