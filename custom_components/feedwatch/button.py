"""The button that polls a feed now."""

from typing import override

from homeassistant.components.button import ButtonEntity, ButtonEntityDescription
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import FeedEntity, add_for_each_feed
from .runtime import FeedwatchEntry

PARALLEL_UPDATES = 0

REFRESH = ButtonEntityDescription(key="refresh")


async def async_setup_entry(
    hass: HomeAssistant, entry: FeedwatchEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the buttons."""
    add_for_each_feed(hass, entry, add_entities, lambda feed: [RefreshButton(entry, feed, REFRESH)])


class RefreshButton(FeedEntity, ButtonEntity):
    """Puts the feed at the front of the queue."""

    @override
    async def async_press(self) -> None:
        self._runtime.feeds.refresh((self._feed,))
