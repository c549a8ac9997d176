"""The actions that manage feeds."""

from dataclasses import asdict
from functools import partial
from typing import Any

from homeassistant.core import ServiceCall, ServiceResponse

from ..feeds import manage
from ..feeds.collection import Feeds
from ..feeds.feed import Feed
from ..feeds.rights import async_require_control
from ..feeds.settings import SETTINGS
from ..feeds.targets import EXCLUDE, chosen, is_exclusion, target_devices
from ..feeds.transfer import async_export_opml, async_import, async_read_opml
from ..library.library import ACTIVITY_DAYS
from ..library.scope import Scope
from ..notices.messages import RefusedError, describe
from ..notices.times import iso_time
from ..runtime import async_feeds

_PLAIN_SETTINGS = (
    *("fetches_per_day", "max_items", "max_age_hours", "ignore_quiet_hours", "alerts"),
    *("time_zone", "encoding", "user_agent", "verify_ssl", "conditional_requests"),
    *("full_text", "list_selector"),
)


async def async_aimed_at(call: ServiceCall) -> tuple[Feeds, Scope[Feed]]:
    """All feeds, and what a call is aimed at. A topic stands for its part of its feeds."""
    feeds = await async_feeds(call.hass, call.context)
    return feeds, feeds.scope(call.data, strict=True)


async def add_feed(call: ServiceCall) -> ServiceResponse:
    """Try a feed and add it. The caller's next step may ask for its items."""
    loaded = partial(async_feeds, call.hass, call.context)
    prepared = await manage.async_prepare(await loaded(), call.data)
    feed = manage.add_feed(await loaded(), prepared)
    await feed.async_settle()
    return {"device_id": feed.device_id}


async def update_feed(call: ServiceCall) -> None:
    """Change the given settings. Nothing changes unless all feeds accept them."""
    feeds = await async_feeds(call.hass, call.context)
    aimed = chosen(call.hass, call.data, feeds)
    changes = {name: call.data[name] for name in SETTINGS if name in call.data}
    if is_exclusion(changes.get(EXCLUDE)):
        del changes[EXCLUDE]
    if len(aimed) > 1 and changes.keys() & {"url", "name"}:
        raise RefusedError("one_feed_only")
    loaded = partial(async_feeds, call.hass, call.context)
    await manage.async_change_feeds(loaded, [feed.id for feed in aimed], changes)


async def remove_feed(call: ServiceCall) -> None:
    """Delete feeds, with their devices and items."""
    feeds = await async_feeds(call.hass, call.context)
    for feed in chosen(call.hass, call.data, feeds):
        call.hass.config_entries.async_remove_subentry(feeds.entry, feed.id)


async def refresh(call: ServiceCall) -> None:
    """Put feeds at the front of the queue."""
    await async_require_control(call.hass, call.context)
    feeds, aimed = await async_aimed_at(call)
    feeds.refresh(aimed)


async def get_feeds(call: ServiceCall) -> ServiceResponse:
    """List feeds in the order of their next polls, and the topics that the target takes in."""
    feeds, aimed = await async_aimed_at(call)
    devices = target_devices(call.hass, call.data)
    activity = await feeds.library.async_activity(aimed)
    return {
        "feeds": [
            {
                "device_id": feed.device_id,
                "name": feed.name,
                "url": feed.settings.url,
                "next_due_at": iso_time(feed.next_attempt_at),
                "last_poll_at": iso_time(feed.state.last_poll_at),
                "error": describe(feed.problem),
                "backlog": feed.summary.backlog,
                "last_item_at": iso_time(activity[feed.id].last_item_at),
                "items_per_week": round(len(activity[feed.id].recent) * 7 / ACTIVITY_DAYS, 1),
                "settings": _public_settings(feed),
            }
            for feed in feeds.in_queue_order(aimed)
        ],
        "topics": [
            {"device_id": topic.device_id, "name": topic.name, "settings": dict(topic.data)}
            for topic in feeds.topics
            if topic.device_id in devices
        ],
    }


def _public_settings(feed: Feed) -> dict[str, Any]:
    """All settings with their defaults, but for the address, the login and the headers."""
    settings = feed.settings
    return {
        **{name: getattr(settings, name) for name in _PLAIN_SETTINGS},
        **{name: feed.data.get(name, []) for name in ("include", "exclude", "rules")},
        **{name: feed.data.get(name) for name in ("quiet_start", "quiet_end")},
        "identify_by": str(settings.identify_by),
        "paused": feed.paused,
    }


async def import_opml(call: ServiceCall) -> ServiceResponse:
    """Add the feeds of an OPML text."""
    loaded = partial(async_feeds, call.hass, call.context)
    await loaded()
    return asdict(await async_import(loaded, await async_read_opml(call.hass, call.data["opml"])))


async def export_opml(call: ServiceCall) -> ServiceResponse:
    """List feeds as OPML."""
    _, aimed = await async_aimed_at(call)
    return {"opml": await async_export_opml(call.hass, aimed)}
