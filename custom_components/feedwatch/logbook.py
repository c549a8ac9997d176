"""Readable logbook lines for our events."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from homeassistant.components.logbook.const import LOGBOOK_ENTRY_MESSAGE, LOGBOOK_ENTRY_NAME
from homeassistant.core import Event, HomeAssistant, callback

from . import const

# By event: the key that names the line, and its message.
_LINES = {
    const.EVENT_NEW_ITEM: ("feed_name", "published \u201c{title}\u201d"),
    const.EVENT_ITEM_UPDATED: ("feed_name", "updated \u201c{title}\u201d"),
    const.EVENT_NEW_BATCH: ("feed_name", "announced new items: {count}"),
    const.EVENT_DELIVERY_SENT: ("name", "was sent with {action}"),
    const.EVENT_DELIVERY_FAILED: ("name", "could not be sent with {action}"),
}


def _describe(name_key: str, message: str, event: Event[Mapping[str, Any]]) -> dict[str, str]:
    # Users fire these events by hand to try an automation, with only some of the keys.
    data = dict.fromkeys((name_key, "title", "count", "action"), "?") | dict(event.data)
    return {LOGBOOK_ENTRY_NAME: data[name_key], LOGBOOK_ENTRY_MESSAGE: message.format_map(data)}


@callback
def async_describe_events(
    hass: HomeAssistant,
    async_describe_event: Callable[[str, str, Callable[[Event], dict[str, str]]], None],
) -> None:
    """Tell the logbook how our events read."""
    for event_type, line in _LINES.items():
        async_describe_event(const.DOMAIN, event_type, partial(_describe, *line))
