"""The inboxes of all automations, and their files.

They belong to Home Assistant and not to the config entry, as the automations do.
"""

from functools import partial
from itertools import count

from homeassistant.const import ATTR_RESTORED, EVENT_HOMEASSISTANT_STOP, STATE_UNAVAILABLE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.start import async_at_started
from homeassistant.setup import async_when_setup
from homeassistant.util.hass_dict import HassKey

from .const import DOMAIN
from .inbox import Inbox
from .store import File
from .store_formats import StoredInboxes, StoredProgress, read_inboxes, read_progress

AUTOMATION = "automation"
TIDY_SECONDS = 60

_KEY: HassKey[Inboxes] = HassKey(f"{DOMAIN}_inboxes")


class Inboxes:
    """Each inbox goes by its automation's `id`, or by its entity id if it has none."""

    def __init__(self, hass: HomeAssistant) -> None:
        self.by_id: dict[str, Inbox] = {}
        self._hass = hass
        self._open_files()
        self._done: dict[str, int] = {}
        self._serials = count(1)
        self._stored_up_to = 0

    async def async_load(self) -> None:
        """Read the files, and follow what becomes of the automations."""
        stored = await self._entries.async_load(read_inboxes) or StoredInboxes(inboxes={})
        progress = await self._progress.async_load(read_progress)
        self._done = dict(progress.done) if progress else {}
        serials = [entry.serial for entries in stored.inboxes.values() for entry in entries]
        self._stored_up_to = max([0, *serials, *self._done.values()])
        self._serials = count(self._stored_up_to + 1)
        for inbox_id, entries in stored.inboxes.items():
            done = self._done.get(inbox_id, 0)
            self.get(inbox_id).waiting.extend((one, None) for one in entries if one.serial > done)

        bus = self._hass.bus
        bus.async_listen("automation_reloaded", self._settle)
        bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._on_registry)
        bus.async_listen_once(EVENT_HOMEASSISTANT_STOP, self._async_on_stop)
        async_when_setup(self._hass, AUTOMATION, self._async_on_automations)

    def get(self, inbox_id: str) -> Inbox:
        """An automation's inbox."""
        if inbox_id not in self.by_id:
            self.by_id[inbox_id] = Inbox(self._hass, inbox_id, partial(self._on_leave, inbox_id))
        return self.by_id[inbox_id]

    def next_serial(self) -> int:
        """The number of a new entry."""
        return next(self._serials)

    async def async_save(self) -> bool:
        """Return whether all that waits is on disk. What a free automation took needs no write."""
        newest = [inbox.waiting[-1][0].serial for inbox in self.by_id.values() if inbox.waiting]
        if not newest or self._entries.unreadable:
            return True
        if max(newest) > self._stored_up_to:
            self._entries.save_on_close()
        return await self._entries.async_flush()

    async def async_empty(self) -> None:
        """Drop all that waits, and the files. Automations may go on using their inboxes."""
        for inbox in self.by_id.values():
            inbox.close()
        await self._entries.async_remove()
        await self._progress.async_remove()
        self._open_files()

    def _open_files(self) -> None:
        self._entries = File(self._hass, "inbox", self._entries_content)
        self._progress = File(self._hass, "inbox_progress", self._progress_content)

    def _on_leave(self, inbox_id: str, serial: int) -> None:
        if serial <= self._stored_up_to:
            self._done[inbox_id] = serial
            self._progress.save_in(0)
            if not any(inbox.waiting for inbox in self.by_id.values()):
                # Else the finished entries would run again if the progress file were lost.
                self._entries.save_in(TIDY_SECONDS)

    def _entries_content(self) -> StoredInboxes:
        inboxes = {
            inbox.id: tuple(entry for entry, _ in inbox.waiting)
            for inbox in self.by_id.values()
            if inbox.waiting
        }
        newest = (entries[-1].serial for entries in inboxes.values())
        self._stored_up_to = max([self._stored_up_to, *newest])
        return StoredInboxes(inboxes=inboxes)

    def _progress_content(self) -> StoredProgress:
        return StoredProgress(done=dict(self._done))

    async def _async_on_automations(self, hass: HomeAssistant, _domain: str) -> None:
        async_at_started(hass, self._settle)

    @callback
    def _settle(self, _cause: object) -> None:
        """All automations that will attach their triggers have done so by now."""
        for inbox in list(self.by_id.values()):
            if inbox.receivers:
                inbox.wake()
            elif not self._is_broken(inbox):
                inbox.close()

    def _is_broken(self, inbox: Inbox) -> bool:
        """An edit with a mistake leaves the automation unavailable. Its items wait for the fix."""
        registered = er.async_get(self._hass).async_get_entity_id(AUTOMATION, AUTOMATION, inbox.id)
        state = self._hass.states.get(registered or inbox.id)
        if state is None or state.attributes.get(ATTR_RESTORED):
            return False
        return state.state == STATE_UNAVAILABLE

    @callback
    def _on_registry(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        """Deleting an automation in the UI, or disabling its entity, reloads nothing."""
        entity_id = event.data["entity_id"]
        entry = er.async_get(self._hass).async_get(entity_id)
        if entry is None or entry.disabled:
            for inbox in self.by_id.values():
                if inbox.entity_id == entity_id:
                    inbox.abandon()

    async def _async_on_stop(self, _event: Event) -> None:
        await self.async_save()
        await self._entries.async_flush()
        await self._progress.async_flush()


@singleton(_KEY, async_=True)
async def async_get_inboxes(hass: HomeAssistant) -> Inboxes:
    """The inboxes, read from disk on first use."""
    inboxes = Inboxes(hass)
    await inboxes.async_load()
    return inboxes
