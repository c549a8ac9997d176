"""The switch that pauses a feed."""

from typing import Any, override

from homeassistant.components.switch import SwitchEntity, SwitchEntityDescription
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import FeedStateEntity, add_for_each_feed
from .feeds.rights import async_require_admin
from .runtime import FeedwatchEntry

PARALLEL_UPDATES = 0

POLLING = SwitchEntityDescription(
    key="polling", entity_category=EntityCategory.CONFIG, entity_registry_enabled_default=False
)


async def async_setup_entry(
    hass: HomeAssistant, entry: FeedwatchEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the switches."""
    add_for_each_feed(hass, entry, add_entities, lambda feed: [PollingSwitch(entry, feed, POLLING)])


class PollingSwitch(FeedStateEntity, SwitchEntity):
    """While it is off, only a refresh polls the feed. It is a setting, so for administrators."""

    @override
    def shown(self) -> object:
        return self.is_on

    @property
    @override
    def is_on(self) -> bool:
        return not self._feed.paused

    @override
    async def async_turn_on(self, **kwargs: Any) -> None:
        await self._async_pause(paused=False)

    @override
    async def async_turn_off(self, **kwargs: Any) -> None:
        await self._async_pause(paused=True)

    async def _async_pause(self, *, paused: bool) -> None:
        await async_require_admin(self.hass, self._context)
        self._runtime.feeds.pause(self._feed, paused)
        await self._feed.async_settle()
