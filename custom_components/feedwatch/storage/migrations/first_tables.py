"""Version 1: the tables of release 1.1."""

from sqlite3 import Connection

from ..sql import run_script

_TABLES = """
CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    subentry TEXT NOT NULL UNIQUE,
    record TEXT NOT NULL DEFAULT '{}',
    state TEXT NOT NULL DEFAULT '{}',
    paused INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE present (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    key TEXT NOT NULL,
    guid INTEGER, link INTEGER, title INTEGER, text INTEGER, date INTEGER,
    plain_guid INTEGER, plain_link INTEGER, number INTEGER,
    PRIMARY KEY (feed, entry)
) WITHOUT ROWID;
CREATE TABLE gone (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    key TEXT NOT NULL,
    guid INTEGER, link INTEGER, title INTEGER, text INTEGER, date INTEGER,
    plain_guid INTEGER, plain_link INTEGER, number INTEGER,
    PRIMARY KEY (feed, turn)
) WITHOUT ROWID;
CREATE TABLE sieves (
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    block INTEGER NOT NULL,
    bits BLOB NOT NULL,
    PRIMARY KEY (feed, block)
);

CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    feed INTEGER NOT NULL REFERENCES feeds ON DELETE CASCADE,
    key TEXT NOT NULL,
    listed_at REAL NOT NULL,
    date INTEGER NOT NULL,
    stored_at REAL NOT NULL,
    found_at REAL,
    announced_at REAL,
    updates TEXT NOT NULL,
    waiting INTEGER NOT NULL,
    unread INTEGER NOT NULL,
    saved INTEGER NOT NULL DEFAULT 0,
    played INTEGER NOT NULL DEFAULT 0,
    has_audio INTEGER NOT NULL,
    story INTEGER,
    present INTEGER NOT NULL DEFAULT 0,
    holds_until REAL NOT NULL,
    cancelled INTEGER NOT NULL DEFAULT 0,
    watched INTEGER NOT NULL DEFAULT 0,
    UNIQUE (feed, key)
);
CREATE INDEX items_newest ON items (feed, listed_at DESC, date DESC);
CREATE INDEX items_unread ON items (feed, listed_at DESC, date DESC) WHERE unread;
CREATE INDEX items_saved ON items (feed, listed_at DESC, date DESC) WHERE saved;
CREATE INDEX items_present ON items (feed, listed_at DESC, date DESC) WHERE present;
CREATE INDEX items_waiting ON items (feed) WHERE waiting;
CREATE INDEX items_watched ON items (feed) WHERE watched;
CREATE INDEX items_story ON items (story, feed) WHERE story IS NOT NULL;
CREATE TABLE bodies (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    item TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE TABLE words (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    words TEXT NOT NULL
);
CREATE TABLE trigrams (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    bits_0 INTEGER, bits_1 INTEGER, bits_2 INTEGER, bits_3 INTEGER,
    bits_4 INTEGER, bits_5 INTEGER, bits_6 INTEGER, bits_7 INTEGER,
    bits_8 INTEGER, bits_9 INTEGER, bits_10 INTEGER, bits_11 INTEGER,
    bits_12 INTEGER, bits_13 INTEGER, bits_14 INTEGER, bits_15 INTEGER
);

CREATE TABLE announcements (
    id INTEGER PRIMARY KEY,
    subentry TEXT NOT NULL,
    device TEXT NOT NULL,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    announced INTEGER NOT NULL
);
CREATE TABLE news (
    announcement INTEGER NOT NULL REFERENCES announcements ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT,
    omitted INTEGER NOT NULL,
    item TEXT,
    previous TEXT,
    PRIMARY KEY (announcement, number)
);
CREATE TABLE waiting (
    announcement INTEGER NOT NULL,
    number INTEGER NOT NULL,
    inbox TEXT NOT NULL,
    takers TEXT NOT NULL,
    done INTEGER NOT NULL,
    replay INTEGER NOT NULL,
    PRIMARY KEY (announcement, number, inbox)
) WITHOUT ROWID;
CREATE TABLE inboxes (name TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE stories (
    story INTEGER NOT NULL,
    inbox TEXT NOT NULL,
    trigger TEXT NOT NULL,
    position INTEGER NOT NULL,
    subentry TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (story, inbox, trigger)
) WITHOUT ROWID;

CREATE TABLE deliveries (id TEXT NOT NULL UNIQUE, delivery TEXT NOT NULL);
CREATE TABLE lanes (lane TEXT PRIMARY KEY, last_sent REAL NOT NULL) WITHOUT ROWID;
"""


def migrate(db: Connection) -> None:
    """Make the tables."""
    run_script(db, _TABLES)
