"""Diagnostics. They hold no password, header value, query string or delivery's data."""

from collections import Counter
from typing import Any

from homeassistant.components.diagnostics import REDACTED, async_redact_data
from homeassistant.core import HomeAssistant
from homeassistant.helpers.device_registry import DeviceEntry

from .core.deliveries import Status
from .feeds.collection import Feeds
from .feeds.feed import Feed
from .feeds.topic import Topic
from .inbox.inboxes import get_inboxes
from .notices.messages import describe
from .notices.times import iso_time
from .runtime import FeedwatchEntry
from .source.address import without_secrets
from .storage import feeds as stored


async def _async_feed(feeds: Feeds, feed: Feed) -> dict[str, Any]:
    state, record = feed.state, feed.record
    remembered, kept = await feeds.database.async_read(stored.counts, feed.id)
    settings = async_redact_data(dict(feed.data), {"username", "password", "user_agent"}) | {
        "url": without_secrets(feed.settings.url),
        "headers": dict.fromkeys(feed.data.get("headers", ()), REDACTED),
    }
    return {
        "name": feed.name,
        "settings": settings,
        "paused": feed.paused,
        "next_due_at": iso_time(feed.next_attempt_at),
        "last_poll_at": iso_time(state.last_poll_at),
        "last_attempt_at": iso_time(state.last_attempt_at),
        "failures": state.failures,
        "failing_since": iso_time(state.failing_since),
        "error": describe(feed.problem),
        "moved_to": state.moved_to and without_secrets(state.moved_to),
        "has_etag": record.validators.etag is not None,
        "has_last_modified": record.validators.last_modified is not None,
        "remembered_items": remembered,
        "kept_items": kept,
        "backlog": feed.summary.backlog,
        "unread": feed.summary.unread,
        "total_items": record.total,
    }


def _topic(topic: Topic) -> dict[str, Any]:
    return {
        "name": topic.name,
        "settings": dict(topic.data),
        "feeds": sorted(feed.name for feed in topic.scope),
        "unread": topic.unread,
    }


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: FeedwatchEntry
) -> dict[str, Any]:
    """The whole integration."""
    feeds, outbox = entry.runtime_data.feeds, entry.runtime_data.outbox
    inboxes, holds = get_inboxes(hass).by_name, feeds.schedule.scheduler.hosts.holds
    return {
        "options": dict(entry.options),
        "feeds": [await _async_feed(feeds, feed) for feed in feeds.in_queue_order(feeds)],
        "topics": list(map(_topic, feeds.topics)),
        "holds": {host: iso_time(hold.until) for host, hold in holds.items()},
        "inboxes": {name: len(inbox.entries) for name, inbox in inboxes.items()},
        "deliveries": {
            status: Counter(
                f"{one.action} ({one.problem.reason})" if one.problem else one.action
                for one in outbox.with_status(status)
            )
            for status in Status
        },
    }


async def async_get_device_diagnostics(
    hass: HomeAssistant, entry: FeedwatchEntry, device: DeviceEntry
) -> dict[str, Any]:
    """One feed or topic, or everything for the integration's own device."""
    for feed in entry.runtime_data.feeds:
        if feed.device_id == device.id:
            return await _async_feed(entry.runtime_data.feeds, feed)
    for topic in entry.runtime_data.feeds.topics:
        if topic.device_id == device.id:
            return _topic(topic)
    return await async_get_config_entry_diagnostics(hass, entry)
