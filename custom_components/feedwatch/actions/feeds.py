"""The actions that manage feeds."""

from dataclasses import asdict

from homeassistant.core import ServiceCall, ServiceResponse

from .. import manage
from ..feed import Feed
from ..feed_settings import SETTINGS
from ..messages import RefusedError, describe, iso_time
from ..runtime import loaded_runtime
from ..targets import is_everything, targeted_strictly
from ..transfer import async_export_opml, async_import_opml


def feeds_of(call: ServiceCall) -> list[Feed]:
    """The feeds that a call is aimed at."""
    feeds = loaded_runtime(call.hass).coordinator.feeds.values()
    return targeted_strictly(call.hass, call.data, feeds)


def _chosen_feeds(call: ServiceCall) -> list[Feed]:
    """A slip must not change or delete every feed."""
    if is_everything(call.data):
        raise RefusedError("target_required")
    if not (feeds := feeds_of(call)):
        raise RefusedError("no_such_feed")
    return feeds


async def add_feed(call: ServiceCall) -> ServiceResponse:
    """Try a feed and add it. The caller's next step may ask for its items."""
    feed = manage.add_feed(call.hass, await manage.async_prepare(call.hass, call.data))
    await loaded_runtime(call.hass).coordinator.async_wait_for_poll(feed)
    return {"device_id": feed.device_id}


async def update_feed(call: ServiceCall) -> None:
    """Change the given settings. Nothing changes unless all feeds accept them."""
    feeds = _chosen_feeds(call)
    changes = {name: call.data[name] for name in SETTINGS if name in call.data}
    if len(feeds) > 1 and changes.keys() & {"url", "name"}:
        raise RefusedError("one_feed_only")
    prepared = [
        await manage.async_prepare(call.hass, {**feed.data, "name": feed.name, **changes}, feed)
        for feed in feeds
    ]
    for feed, settings in zip(feeds, prepared, strict=True):
        manage.update_feed(call.hass, feed, settings)


async def remove_feed(call: ServiceCall) -> None:
    """Delete feeds, with their devices and files."""
    entry = loaded_runtime(call.hass).coordinator.config_entry
    for feed in _chosen_feeds(call):
        call.hass.config_entries.async_remove_subentry(entry, feed.id)


async def refresh(call: ServiceCall) -> None:
    """Put feeds at the front of the queue."""
    loaded_runtime(call.hass).coordinator.refresh(feeds_of(call))


async def get_feeds(call: ServiceCall) -> ServiceResponse:
    """List feeds in the order of their next polls."""
    return {
        "feeds": [
            {
                "device_id": feed.device_id,
                "name": feed.name,
                "url": feed.settings.url,
                "next_due_at": iso_time(feed.next_attempt_at),
                "last_poll_at": iso_time(feed.state.last_poll_at),
                "error": describe(feed.problem),
                "backlog": len(feed.record.backlog),
            }
            for feed in loaded_runtime(call.hass).coordinator.in_queue_order(feeds_of(call))
        ]
    }


async def import_opml(call: ServiceCall) -> ServiceResponse:
    """Add the feeds of an OPML text."""
    loaded_runtime(call.hass)
    return asdict(await async_import_opml(call.hass, call.data["opml"]))


async def export_opml(call: ServiceCall) -> ServiceResponse:
    """List feeds as OPML."""
    return {"opml": await async_export_opml(call.hass, feeds_of(call))}
