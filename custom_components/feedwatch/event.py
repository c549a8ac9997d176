"""The event entity that shows each new item of a feed."""

from typing import override

from homeassistant.components.event import EventEntity, EventEntityDescription
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .core.items.models import Item
from .core.news import Kind
from .entity import FeedEntity, add_for_each_feed
from .polling.announce import SIGNAL_ITEM
from .polling.payloads import without_logins
from .runtime import FeedwatchEntry

PARALLEL_UPDATES = 0
NEW_ITEM = str(Kind.NEW_ITEM)

ITEM = EventEntityDescription(key="item", event_types=[NEW_ITEM])


async def async_setup_entry(
    hass: HomeAssistant, entry: FeedwatchEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the event entities."""
    add_for_each_feed(hass, entry, add_entities, lambda feed: [ItemEvent(entry, feed, ITEM)])


class ItemEvent(FeedEntity, EventEntity):
    """Changes its state once for each item."""

    # The event on the bus holds them already.
    _unrecorded_attributes = frozenset({"title", "link", "summary"})

    @override
    async def async_added_to_hass(self) -> None:
        signal = SIGNAL_ITEM.format(self._feed.id)
        self.async_on_remove(async_dispatcher_connect(self.hass, signal, self._on_item))

    @callback
    def _on_item(self, item: Item) -> None:
        attributes = {"title": item.title, "link": item.link, "summary": item.summary}
        self._trigger_event(NEW_ITEM, without_logins(attributes))
        self.async_write_ha_state()
