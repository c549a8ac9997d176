"""Ids that are never given twice, hidden items, packed bodies, and a search by FTS5."""

from dataclasses import replace
from sqlite3 import Connection

from ...core.items.models import Item
from ...core.items.words import vocabulary
from .. import bodies
from .. import formats as f
from ..damage import readable
from ..sql import run_script, stored_story

# SQLite can add AUTOINCREMENT only to a new table. Those that refer to the old ones go with them.
_REPLACED = ("bodies", "items", "gone", "present", "feeds")
_TRAITS = """key TEXT NOT NULL,
    guid INTEGER, link INTEGER, title INTEGER, text INTEGER, date INTEGER,
    plain_guid INTEGER, plain_link INTEGER, number INTEGER"""
_TABLES = f"""
CREATE TABLE feeds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    subentry TEXT NOT NULL UNIQUE,
    record TEXT NOT NULL DEFAULT '{{}}',
    state TEXT NOT NULL DEFAULT '{{}}',
    paused INTEGER NOT NULL DEFAULT 0,
    filter TEXT NOT NULL DEFAULT '',
    has_reader INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE present (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    {_TRAITS},
    PRIMARY KEY (feed, entry)
) WITHOUT ROWID;
CREATE TABLE gone (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    {_TRAITS},
    PRIMARY KEY (feed, turn)
) WITHOUT ROWID;
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    key TEXT NOT NULL,
    listed_at REAL NOT NULL DEFAULT 0,
    date INTEGER NOT NULL DEFAULT 0,
    stored_at REAL NOT NULL DEFAULT 0,
    found_at REAL,
    announced_at REAL,
    left_at REAL,
    updates TEXT NOT NULL DEFAULT '[]',
    waiting INTEGER NOT NULL DEFAULT 0,
    hidden INTEGER NOT NULL DEFAULT 0,
    has_passed INTEGER NOT NULL DEFAULT 1,
    unread INTEGER NOT NULL DEFAULT 0,
    saved INTEGER NOT NULL DEFAULT 0,
    played INTEGER NOT NULL DEFAULT 0,
    has_audio INTEGER NOT NULL DEFAULT 0,
    story INTEGER,
    holds_until REAL NOT NULL DEFAULT 0,
    cancelled INTEGER NOT NULL DEFAULT 0,
    watched INTEGER NOT NULL DEFAULT 0,
    UNIQUE (key, feed)
);
CREATE TABLE bodies (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    item BLOB NOT NULL,
    text BLOB NOT NULL
);
CREATE TABLE saved_versions (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    item BLOB NOT NULL,
    text BLOB NOT NULL
);
CREATE TABLE words (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    words TEXT NOT NULL
);
CREATE VIRTUAL TABLE search USING fts5 (
    words, content = words, content_rowid = id,
    tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
);

INSERT INTO feeds (id, subentry, record, state, paused, has_reader)
SELECT id, subentry, record, state, paused,
    id IN (SELECT feed FROM old_items WHERE announced_at NOT NULL AND NOT unread)
FROM old_feeds;
INSERT INTO present SELECT * FROM old_present;
INSERT INTO gone SELECT * FROM old_gone;
INSERT INTO items (
    id, feed, key, listed_at, date, stored_at, found_at, announced_at, left_at, updates, waiting,
    unread, saved, played, has_audio, story, holds_until, cancelled, watched
) SELECT
    id, feed, key, listed_at, date, stored_at, found_at, announced_at,
    iif(present, NULL, (SELECT max(stored_at) FROM old_items)), updates, waiting,
    unread, saved, played, has_audio, story, holds_until, cancelled, watched
FROM old_items;
"""
_INDEXES = """
CREATE INDEX items_of_feed ON items (feed, left_at);
CREATE INDEX items_newest ON items (feed, listed_at DESC, date DESC) WHERE (NOT hidden OR saved);
CREATE INDEX items_unread ON items (feed, listed_at DESC, date DESC)
    WHERE unread AND (NOT hidden OR saved);
CREATE INDEX items_saved ON items (feed, listed_at DESC, date DESC) WHERE saved;
CREATE INDEX items_waiting ON items (feed) WHERE waiting;
CREATE INDEX items_watched ON items (feed) WHERE watched;
CREATE INDEX items_story ON items (story, feed) WHERE story IS NOT NULL;

-- Each write makes a segment. Merging 16 at a time, and not 4, rewrites them less often.
INSERT INTO search (search, rank) VALUES ('automerge', 16), ('crisismerge', 32);
INSERT INTO search (search) VALUES ('rebuild');
CREATE TRIGGER words_added AFTER INSERT ON words BEGIN
    INSERT INTO search (rowid, words) VALUES (new.id, new.words);
END;
CREATE TRIGGER words_deleted AFTER DELETE ON words BEGIN
    INSERT INTO search (search, rowid, words) VALUES ('delete', old.id, old.words);
END;
"""


def migrate(db: Connection) -> None:
    """Copy the library into new tables. An item whose body cannot be read is left behind."""
    for table in ("sieves", "trigrams", "words"):
        db.execute(f"DROP TABLE {table}")
    for table in _REPLACED:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    run_script(db, _TABLES)
    rows = db.execute("SELECT id, item, content FROM old_bodies JOIN items USING (id)")
    for item_id, item in readable("bodies", rows, _old_item):
        db.execute("INSERT INTO bodies VALUES (?, ?, ?)", (item_id, *bodies.pack(item)))
        db.execute("INSERT INTO words VALUES (?, ?)", (item_id, vocabulary(item)))
        story = stored_story(item.link)
        db.execute("UPDATE items SET story = ? WHERE id = ? AND story NOT NULL", (story, item_id))
    db.execute("DELETE FROM items WHERE id NOT IN (SELECT id FROM bodies)")
    for table in _REPLACED:
        db.execute(f"DROP TABLE old_{table}")
    run_script(db, _INDEXES)


def _old_item(item_id: int, item: str, content: str) -> tuple[int, Item]:
    return item_id, replace(f.load(f.read_item, item), content=f.text(content), is_outdated=True)
