"""What triggers remember of edits and stories, and reminders that name no headline."""

from dataclasses import replace
from sqlite3 import Connection

from .. import deliveries
from ..sql import run_script

_CHANGES = """
ALTER TABLE news ADD COLUMN reason TEXT;
ALTER TABLE news ADD COLUMN user_id TEXT;
ALTER TABLE waiting RENAME COLUMN takers TO triggers;
CREATE TABLE passed (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    inbox TEXT NOT NULL,
    trigger TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (item, inbox, trigger)
) WITHOUT ROWID;
ALTER TABLE stories RENAME TO stories_by_trigger;
CREATE TABLE stories (
    story INTEGER NOT NULL,
    inbox TEXT NOT NULL,
    subentry TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (story, inbox)
) WITHOUT ROWID;
INSERT OR REPLACE INTO stories
    SELECT story, inbox, subentry, at FROM stories_by_trigger ORDER BY at;
DROP TABLE stories_by_trigger;
"""
_REMINDER = ("Reminder", "Erinnerung", "Recordatorio", "Rappel", "Herinnering")


def migrate(db: Connection) -> None:
    """An automation's triggers now share their memory of stories."""
    run_script(db, _CHANGES)
    make_reminders_private(db)


def make_reminders_private(db: Connection) -> None:
    """The page and the card named a reminder after its item, and did not store which that was."""
    reminders = [
        replace(delivery, name=word, reminder=delivery.id)
        for delivery in deliveries.load(db)[0]
        if delivery.user_id and delivery.action.startswith("notify.") and ":" in delivery.name
        if (word := delivery.name.partition(":")[0].strip()) in _REMINDER
    ]
    deliveries.change(db, reminders)
