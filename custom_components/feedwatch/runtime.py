"""The live objects of the config entry, and how a caller gets them."""

import asyncio
from dataclasses import dataclass

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator

from .const import DOMAIN, SIGNAL_ENTRY
from .feeds.collection import Feeds
from .inbox.inboxes import get_inboxes
from .notices.messages import RefusedError
from .outbox.outbox import Outbox
from .polling.schedule import Summary


@dataclass(frozen=True, slots=True)
class Runtime:
    """What `runtime_data` holds."""

    coordinator: DataUpdateCoordinator[Summary]
    feeds: Feeds
    outbox: Outbox


type FeedwatchEntry = ConfigEntry[Runtime]


def loaded_runtime(hass: HomeAssistant) -> Runtime | None:
    """The live objects, while the integration is loaded."""
    entries: list[FeedwatchEntry] = hass.config_entries.async_loaded_entries(DOMAIN)
    return entries[0].runtime_data if entries else None


def last_runtime(hass: HomeAssistant) -> Runtime | None:
    """The same, and also while it is being unloaded, when polls still commit their news."""
    entries = hass.config_entries.async_entries(DOMAIN)
    return getattr(entries[0], "runtime_data", None) if entries else None


async def async_runtime(hass: HomeAssistant, context: Context | None = None) -> Runtime:
    """The live objects, after a reload if one is under way, or else a refusal.

    A run that an inbox has started waits however long it takes, since it has no second chance.
    """
    # An automation starts on the stack of its trigger, which may be in the middle of our work.
    await asyncio.sleep(0)
    while (runtime := loaded_runtime(hass)) is None:
        entry = next(iter(hass.config_entries.async_entries(DOMAIN)), None)
        if entry and entry.setup_lock.locked():
            async with entry.setup_lock:
                continue
        if not (entry and context and get_inboxes(hass).has_started(context)):
            raise RefusedError("not_loaded")
        await _async_next_change(hass)
    return runtime


async def async_feeds(hass: HomeAssistant, context: Context | None = None) -> Feeds:
    """The feeds of `async_runtime`."""
    return (await async_runtime(hass, context)).feeds


async def _async_next_change(hass: HomeAssistant) -> None:
    changed = asyncio.Event()
    stop = async_dispatcher_connect(hass, SIGNAL_ENTRY, callback(lambda: changed.set()))
    try:
        await changed.wait()
    finally:
        stop()
