"""Feedwatch turns every new item of a feed into exactly one automation run."""

from functools import partial

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.const import Platform
from homeassistant.core import HassJob, HomeAssistant, callback
from homeassistant.exceptions import ConfigEntryNotReady
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.typing import ConfigType

from .const import DOMAIN, SIGNAL_ENTRY
from .coordinator import FeedCoordinator
from .dashboard import async_setup_dashboard
from .feeds.collection import Feeds
from .feeds.devices import follow_rename
from .feeds.feedreader import FEEDREADER, offer_copy
from .feeds.fields import FieldWatcher
from .feeds.imported import ImportedFeeds
from .flows.blueprints import async_update_blueprints
from .flows.rules import async_describe_rules
from .inbox.inboxes import get_inboxes
from .notices.issues import clear_issues_of_other_feeds, our_issues
from .notices.times import now
from .outbox.outbox import get_outbox
from .outbox.restore import get_backup_mark
from .polling.announce import announce, async_unannounced
from .reader_api import async_setup_reader_api
from .runtime import FeedwatchEntry, Runtime
from .services import async_setup_services
from .storage.database import StorageError, get_database
from .storage.items import skip_ids
from .storage.schedule import schedule_store

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)

PLATFORMS = (
    Platform.BINARY_SENSOR,
    Platform.BUTTON,
    Platform.CALENDAR,
    Platform.EVENT,
    Platform.SENSOR,
    Platform.SWITCH,
)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Set up what is there with or without a config entry."""

    @callback
    def on_entry(_change: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            clear_issues_of_other_feeds(hass, entry.subentries)
            async_dispatcher_send(hass, SIGNAL_ENTRY)
        if entry.domain in (DOMAIN, FEEDREADER):
            for ours in hass.config_entries.async_loaded_entries(DOMAIN):
                offer_copy(hass, ours)

    async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, on_entry)
    hass.bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, partial(follow_rename, hass))
    async_setup_services(hass)
    async_setup_reader_api(hass)
    await async_describe_rules(hass)
    await async_setup_dashboard(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: FeedwatchEntry) -> bool:
    """Read what is stored. Nothing is requested or sent until Home Assistant has started."""
    await async_update_blueprints(hass)
    inboxes, outbox, feeds = get_inboxes(hass), get_outbox(hass), Feeds(hass, entry)
    try:
        if await (database := get_database(hass)).async_open():
            if await get_backup_mark(hass).async_is_restored():
                await database.write_or_defer(skip_ids, now())
            await inboxes.async_load()
            await outbox.async_load()
        await feeds.async_load()
        unannounced = await async_unannounced(hass)
    except StorageError as error:
        raise ConfigEntryNotReady(str(error)) from None
    coordinator = FeedCoordinator(hass, feeds)
    entry.runtime_data = Runtime(coordinator, feeds, outbox)
    ImportedFeeds(feeds).start()
    FieldWatcher(feeds, partial(async_describe_rules, hass)).start()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)

    @callback
    def start(_hass: HomeAssistant) -> None:
        while unannounced:
            announce(hass, *unannounced.pop(0))
        inboxes.set_open(True)
        outbox.set_running(True)
        feeds.alerts.start()
        coordinator.start()

    entry.async_on_unload(async_at_started(hass, start))
    # Before the stop event, since by then Home Assistant has cancelled what is being written.
    entry.async_on_unload(
        hass.async_add_shutdown_job(HassJob(_async_stop), hass, entry.runtime_data)
    )
    return True


async def _async_stop(hass: HomeAssistant, runtime: Runtime) -> None:
    get_inboxes(hass).set_open(False)
    runtime.outbox.set_running(False)
    await runtime.coordinator.async_shutdown()
    await runtime.feeds.alerts.async_stop()
    await runtime.feeds.async_save()


async def async_unload_entry(hass: HomeAssistant, entry: FeedwatchEntry) -> bool:
    """Stop, and write all that is not on disk."""
    await _async_stop(hass, entry.runtime_data)
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: FeedwatchEntry) -> None:
    """Delete the files and the repairs."""
    get_inboxes(hass).forget()
    get_outbox(hass).forget()
    await get_database(hass).async_delete()
    await schedule_store(hass).async_remove()
    for issue in our_issues(hass):
        ir.async_delete_issue(hass, DOMAIN, issue.issue_id)
