"""What triggers remember of edits and stories, and reminders that name no headline."""

from dataclasses import replace
from sqlite3 import Connection

from .. import deliveries

_REMINDER = ("Reminder", "Erinnerung", "Recordatorio", "Rappel", "Herinnering")


def migrate(db: Connection) -> None:
    """An automation's triggers now share their memory of stories."""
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
