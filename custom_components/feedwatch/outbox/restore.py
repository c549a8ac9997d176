"""Tells that a backup was restored, by a file that is there only while a backup is made."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.storage import Store

from ..const import DOMAIN


class BackupMark:
    """A mark that this run of Home Assistant did not set has come back with a backup."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._store = Store[dict[str, bool]](hass, 1, f"{DOMAIN}.backup")
        self._is_ours = False

    async def async_set(self) -> None:
        """A backup begins. The mark of a restore stays until the outbox has seen it."""
        if not await self._store.async_load():
            self._is_ours = True
            await self._store.async_save({"in_backup": True})

    async def async_unset(self) -> None:
        """The backup has ended."""
        if self._is_ours:
            await self.async_clear()

    async def async_is_restored(self) -> bool:
        """Whether what is stored comes from a backup."""
        return bool(await self._store.async_load()) and not self._is_ours

    async def async_clear(self) -> None:
        """Delete the mark, whoever has set it."""
        await self._store.async_remove()
        self._is_ours = False


@singleton(f"{DOMAIN}_backup_mark")
def get_backup_mark(hass: HomeAssistant) -> BackupMark:
    """The mark, set or not."""
    return BackupMark(hass)
