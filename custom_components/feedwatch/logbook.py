"""Readable logbook lines for our events."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from homeassistant.components.logbook.const import LOGBOOK_ENTRY_MESSAGE, LOGBOOK_ENTRY_NAME
from homeassistant.core import Event, HomeAssistant, callback

from . import const
from .core.deliveries import hides_failure
from .notices.messages import phrase

# By event: the key that names its line. The message is a translation under the event's name.
_NAME_KEYS = {
    const.EVENT_NEW_ITEM: "feed_name",
    const.EVENT_ITEM_UPDATED: "feed_name",
    const.EVENT_NEW_BATCH: "feed_name",
    const.EVENT_DELIVERY_SENT: "name",
    const.EVENT_DELIVERY_RETRYING: "name",
    const.EVENT_DELIVERY_FAILED: "name",
}


def _describe(
    hass: HomeAssistant, name_key: str, event: Event[Mapping[str, Any]]
) -> dict[str, str]:
    # Users fire these events by hand to try an automation, with only some of the keys.
    data = dict.fromkeys((name_key, "title", "count", "action", "error"), "?") | dict(event.data)
    key = str(event.event_type).replace(const.DOMAIN, "logbook")
    if event.event_type == const.EVENT_DELIVERY_SENT and hides_failure(str(data["action"])):
        key = "logbook_delivery_handed_over"
    return {
        LOGBOOK_ENTRY_NAME: data[name_key],
        LOGBOOK_ENTRY_MESSAGE: phrase("common", key, data, hass),
    }


@callback
def async_describe_events(
    hass: HomeAssistant,
    async_describe_event: Callable[[str, str, Callable[[Event], dict[str, str]]], None],
) -> None:
    """Tell the logbook how our events read."""
    for event_type, name_key in _NAME_KEYS.items():
        async_describe_event(const.DOMAIN, event_type, partial(_describe, hass, name_key))
