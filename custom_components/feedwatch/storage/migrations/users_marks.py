"""Marks for each user. Those that are stored become everyone's."""

from sqlite3 import Connection

from ..sql import run_script

# `items.unread` stays as it is: an item that lacks it is read for everyone.
_SCRIPT = """
CREATE TABLE readers (id INTEGER PRIMARY KEY AUTOINCREMENT, user TEXT NOT NULL UNIQUE);
CREATE TABLE watermarks (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    through INTEGER NOT NULL DEFAULT 0,
    has_marked INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (feed, reader)
) WITHOUT ROWID;
CREATE TABLE exceptions (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    item INTEGER NOT NULL,
    PRIMARY KEY (feed, reader, item)
) WITHOUT ROWID;
CREATE TRIGGER exceptions_of_deleted_item AFTER DELETE ON items BEGIN
    DELETE FROM exceptions
    WHERE feed = old.feed AND reader IN (SELECT id FROM readers) AND item = old.id;
END;
CREATE TABLE marks (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    mark TEXT NOT NULL,
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    PRIMARY KEY (item, mark, reader)
) WITHOUT ROWID;
CREATE TABLE positions (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    reader INTEGER NOT NULL REFERENCES readers ON DELETE CASCADE,
    seconds INTEGER NOT NULL,
    UNIQUE (item, reader)
);

INSERT INTO readers VALUES (0, '');
INSERT INTO watermarks (feed, reader, has_marked) SELECT id, 0, 1 FROM feeds WHERE has_reader;
INSERT INTO marks SELECT id, 'saved', 0 FROM items WHERE saved;
INSERT INTO marks SELECT id, 'played', 0 FROM items WHERE played;
ALTER TABLE feeds DROP COLUMN has_reader;
"""


def migrate(db: Connection) -> None:
    """The marks go to the household, from which each user gets them on joining."""
    run_script(db, _SCRIPT)
