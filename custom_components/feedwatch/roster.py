"""Keeps the running feeds in step with the subentries and their devices, with no reload."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from homeassistant.config_entries import ConfigSubentry
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.exceptions import ConfigEntryError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from .const import DOMAIN, LOGGER
from .coordinator import FeedCoordinator
from .core.decide import Decision, Validators, refilter
from .core.state import PollState, new_address
from .feed import SIGNAL_CHANGED, Feed, file_name
from .feed_settings import MAX_NAME
from .poll import Checked
from .source.address import without_secrets
from .store import File

SIGNAL_FEED_ADDED: SignalType[Feed] = SignalType(f"{DOMAIN}_feed_added")


class Roster:
    """The feeds of the config entry."""

    def __init__(
        self,
        hass: HomeAssistant,
        coordinator: FeedCoordinator,
        save_inboxes: Callable[[], Awaitable[bool]],
    ) -> None:
        self.checked: dict[str, Checked] = {}
        """By address: the answer for a subentry that is about to be added or changed."""
        self._hass = hass
        self._coordinator = coordinator
        self._entry = coordinator.config_entry
        self._feeds = coordinator.feeds
        self._save_inboxes = save_inboxes
        self._options = self._entry.options
        coordinator.after_poll = self._after_poll

    async def async_load(self) -> None:
        """Read the stored feeds, and follow changes from here on."""
        file = self._coordinator.file
        stored = await file.async_read()
        if file.unreadable:
            # Without the schedule, the holds that servers have asked for would be broken.
            raise ConfigEntryError(translation_domain=DOMAIN, translation_key="storage_unreadable")
        for subentry in list(self._entry.subentries.values()):
            feed = self._feeds[subentry.subentry_id] = self._create(subentry)
            await feed.async_load(stored.feeds.get(feed.id))
        # These were deleted while the integration was not loaded.
        orphans = stored.feeds.keys() - self._feeds.keys()
        await asyncio.gather(*(File(self._hass, file_name(i)).async_remove() for i in orphans))
        self._coordinator.restore(stored)

        listen = self._hass.bus.async_listen
        self._entry.async_on_unload(self._entry.add_update_listener(self._async_on_entry))
        self._entry.async_on_unload(listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self._on_device))
        self._entry.async_on_unload(listen(EVENT_CORE_CONFIG_UPDATE, self._on_time_zone))
        self.sync()

    def by_url(self, url: str | None) -> Feed | None:
        """The feed with this address."""
        return next((feed for feed in self._feeds.values() if feed.settings.url == url), None)

    @callback
    def sync(self) -> None:
        """Add, change and remove feeds as the subentries say."""
        subentries = self._entry.subentries
        for feed_id in self._feeds.keys() - subentries.keys():
            feed = self._feeds[feed_id]
            self._coordinator.remove(feed)
            self._hass.async_create_task(feed.async_remove())
            async_dispatcher_send(self._hass, SIGNAL_CHANGED)
        for feed_id, subentry in subentries.items():
            if (known := self._feeds.get(feed_id)) is None:
                feed = self._create(subentry)
                self._coordinator.put(feed, self.checked.pop(feed.settings.url, None))
                async_dispatcher_send(self._hass, SIGNAL_FEED_ADDED, feed)
            elif subentry.data is not known.data or subentry.title != known.name:
                self._change(known, subentry)
        if self._entry.options != self._options:
            self._options = self._entry.options
            self._coordinator.replan(self._feeds.values())

    @callback
    def take_checked(self, feed: Feed) -> None:
        """Use the answer that waits for this feed, even if its settings stayed the same."""
        if checked := self.checked.pop(feed.settings.url, None):
            self._coordinator.put(feed, checked, restart=True)

    async def async_pause(self, feed: Feed, paused: bool) -> None:
        """Stop or resume a feed's scheduled polls."""
        feed.paused = paused
        self._coordinator.put(feed)
        await feed.file.async_save()

    def _create(self, subentry: ConfigSubentry) -> Feed:
        device = dr.async_get(self._hass).async_get_or_create(
            config_entry_id=self._entry.entry_id,
            config_subentry_id=subentry.subentry_id,
            identifiers={(DOMAIN, subentry.subentry_id)},
            entry_type=dr.DeviceEntryType.SERVICE,
            model="Feed",
            name=subentry.title,
        )
        return Feed(self._hass, subentry, device.id, self._save_inboxes)

    def _change(self, feed: Feed, subentry: ConfigSubentry) -> None:
        old = feed.settings
        feed.configure(subentry)
        new = feed.settings
        if new.name != old.name:
            dr.async_get(self._hass).async_update_device(feed.device_id, name=new.name)
        if (new.include, new.exclude) != (old.include, old.exclude):
            feed.set_record(refilter(feed.record, new))
        asks_anew = new.access != old.access
        if asks_anew:
            # Validators and failures belong to the old way of asking.
            feed.set_record(replace(feed.record, validators=Validators()))
            state = feed.state
            feed.state = PollState(
                last_poll_at=state.last_poll_at, new_items=state.new_items, polls=state.polls + 1
            )
            self._coordinator.file.save_soon()
        feed.update_issues()
        self._coordinator.put(feed, self.checked.pop(new.url, None), restart=asks_anew)

    def _after_poll(self, feed: Feed, decision: Decision) -> None:
        if decision.title and feed.name == feed.host:
            # An import had no name for it, and made no request to find one.
            subentry = self._entry.subentries[feed.id]
            title = decision.title[:MAX_NAME]
            self._hass.config_entries.async_update_subentry(self._entry, subentry, title=title)
        if (url := new_address(feed.state)) and not self.by_url(url):
            self._entry.async_create_task(self._hass, self._async_move(feed, url))

    async def _async_move(self, feed: Feed, url: str) -> None:
        """The file learns both addresses first, so that no crash makes this another feed."""
        old = feed.settings.url
        feed.set_record(replace(feed.record, urls=(old, url)))
        saved = await feed.file.async_save()
        subentry = self._entry.subentries.get(feed.id)
        if saved and subentry and feed.settings.url == old:
            LOGGER.info("%s has moved to %s", feed.name, without_secrets(url))
            data = subentry.data | {"url": url}
            self._hass.config_entries.async_update_subentry(self._entry, subentry, data=data)

    async def _async_on_entry(self, _hass: HomeAssistant, _entry: object) -> None:
        self.sync()

    @callback
    def _on_device(self, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
        if event.data["action"] != "update" or "disabled_by" not in event.data["changes"]:
            return
        device_id = event.data["device_id"]
        for feed in [feed for feed in self._feeds.values() if feed.device_id == device_id]:
            self._coordinator.put(feed)

    @callback
    def _on_time_zone(self, event: Event) -> None:
        if "time_zone" in event.data:
            self._coordinator.replan(())
