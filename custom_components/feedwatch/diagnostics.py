"""Diagnostics. They hold no password, header value, query string or delivery's data."""

from collections import Counter
from typing import Any

from homeassistant.components.diagnostics import REDACTED, async_redact_data
from homeassistant.core import HomeAssistant
from homeassistant.helpers.device_registry import DeviceEntry

from .core.deliveries import Status
from .feed import Feed
from .inboxes import async_get_inboxes
from .messages import describe, iso_time
from .runtime import FeedwatchEntry
from .source.address import without_secrets


def _feed(feed: Feed) -> dict[str, Any]:
    state, record = feed.state, feed.record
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
        "remembered_items": record.memory.size,
        "latest_items": len(record.latest),
        "backlog": len(record.backlog),
        "unread": len(feed.unread),
        "total_items": record.total,
    }


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: FeedwatchEntry
) -> dict[str, Any]:
    """The whole integration."""
    coordinator, outbox = entry.runtime_data.coordinator, entry.runtime_data.outbox
    inboxes = (await async_get_inboxes(hass)).by_id
    return {
        "options": dict(entry.options),
        "feeds": [_feed(feed) for feed in coordinator.in_queue_order(coordinator.feeds.values())],
        "holds": {
            host: iso_time(hold.until) for host, hold in coordinator.scheduler.hosts.holds.items()
        },
        "inboxes": {inbox_id: len(inbox.waiting) for inbox_id, inbox in inboxes.items()},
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
    """One feed, or everything for the integration's own device."""
    for feed in entry.runtime_data.coordinator.feeds.values():
        if feed.device_id == device.id:
            return _feed(feed)
    return await async_get_config_entry_diagnostics(hass, entry)
