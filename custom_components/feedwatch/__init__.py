"""Feedwatch turns every new item of a feed into exactly one automation run."""

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.const import EVENT_HOMEASSISTANT_STOP, Platform
from homeassistant.core import Event, HassJob, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.typing import ConfigType
from homeassistant.loader import async_get_loaded_integration

from . import outbox, schedule_file
from .card import async_setup_card
from .const import DOMAIN
from .coordinator import FeedCoordinator
from .feed import SIGNAL_CHANGED, file_name
from .inboxes import async_get_inboxes
from .roster import Roster
from .runtime import FeedwatchEntry, Runtime
from .services import async_setup_services
from .store import File
from .transfer import FEEDREADER, offer_copy
from .websocket import async_setup_websocket

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)

PLATFORMS = (
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
    Platform.CALENDAR,
    Platform.EVENT,
    Platform.SENSOR,
    Platform.SWITCH,
)


def _version(hass: HomeAssistant) -> str:
    return str(async_get_loaded_integration(hass, DOMAIN).version)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Set up what is there with or without a config entry."""

    @callback
    def on_entry(_change: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            async_dispatcher_send(hass, SIGNAL_CHANGED)
        if entry.domain in (DOMAIN, FEEDREADER):
            for ours in hass.config_entries.async_loaded_entries(DOMAIN):
                offer_copy(hass, (sub.data["url"] for sub in ours.subentries.values()))

    async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, on_entry)
    async_setup_services(hass)
    async_setup_websocket(hass)
    await async_setup_card(hass, _version(hass))
    return True


async def async_setup_entry(hass: HomeAssistant, entry: FeedwatchEntry) -> bool:
    """Read what is stored. Nothing is requested or sent until Home Assistant has started."""
    inboxes = await async_get_inboxes(hass)
    coordinator = FeedCoordinator(hass, entry, _version(hass))
    runtime = Runtime(
        coordinator, Roster(hass, coordinator, inboxes.async_save), outbox.Outbox(hass)
    )
    entry.runtime_data = runtime
    await runtime.outbox.async_load()
    await runtime.roster.async_load()
    # A coordinator ticks only while it has a listener, and every entity may be disabled.
    entry.async_on_unload(coordinator.async_add_listener(lambda: None))
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)

    @callback
    def start(_hass: HomeAssistant) -> None:
        coordinator.start()
        runtime.outbox.start()

    async def async_on_stop(_event: Event) -> None:
        await coordinator.async_stop()

    entry.async_on_unload(async_at_started(hass, start))
    entry.async_on_unload(hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, async_on_stop))
    # Before the stop event, since by then Home Assistant has cancelled any running delivery.
    entry.async_on_unload(hass.async_add_shutdown_job(HassJob(runtime.outbox.async_stop)))
    return True


async def async_unload_entry(hass: HomeAssistant, entry: FeedwatchEntry) -> bool:
    """Stop, and write all that is not on disk."""
    await entry.runtime_data.coordinator.async_stop()
    await entry.runtime_data.outbox.async_close()
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: FeedwatchEntry) -> None:
    """Delete the files and the repairs."""
    await (await async_get_inboxes(hass)).async_empty()
    for name in (schedule_file.NAME, outbox.FILE, *map(file_name, entry.subentries)):
        await File(hass, name).async_remove()
    for domain, issue_id in list(ir.async_get(hass).issues):
        if domain == DOMAIN:
            ir.async_delete_issue(hass, domain, issue_id)
