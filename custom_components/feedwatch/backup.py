"""Keeps the database whole in a backup, which copies its files while feeds go on publishing."""

from homeassistant.core import HomeAssistant

from .outbox.restore import get_backup_mark
from .storage.database import get_database


async def async_pre_backup(hass: HomeAssistant) -> None:
    """From here on, changes go to the database's log alone."""
    await get_backup_mark(hass).async_set()
    await get_database(hass).async_hold()


async def async_post_backup(hass: HomeAssistant) -> None:
    """The log may be merged again."""
    await get_backup_mark(hass).async_unset()
    await get_database(hass).async_release()
