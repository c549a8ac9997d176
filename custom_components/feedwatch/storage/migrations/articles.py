"""Articles that were fetched from items' pages, and those that are still to be."""

from sqlite3 import Connection

from ..sql import run_script

_TABLES = """
CREATE TABLE articles (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    text BLOB NOT NULL
);
CREATE TABLE wanted_articles (
    id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    attempts INTEGER NOT NULL DEFAULT 0
);
"""


def migrate(db: Connection) -> None:
    """Add the tables."""
    run_script(db, _TABLES)
