"""Whether a feed has a problem, and which."""

from typing import Any, override

from homeassistant.components.binary_sensor import (
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.const import EntityCategory
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import FeedStateEntity, add_for_each_feed
from .messages import describe
from .runtime import FeedwatchEntry

PARALLEL_UPDATES = 0

PROBLEM = BinarySensorEntityDescription(
    key="problem",
    device_class=BinarySensorDeviceClass.PROBLEM,
    entity_category=EntityCategory.DIAGNOSTIC,
)


async def async_setup_entry(
    hass: HomeAssistant, entry: FeedwatchEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the binary sensors."""
    add_for_each_feed(hass, entry, add_entities, lambda feed: [ProblemSensor(entry, feed, PROBLEM)])


class ProblemSensor(FeedStateEntity, BinarySensorEntity):
    """On from a failed poll to the next good one."""

    @override
    def shown(self) -> object:
        return self._feed.problem

    @property
    @override
    def is_on(self) -> bool:
        return self._feed.problem is not None

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        problem = self._feed.problem
        return {"reason": problem and problem.reason, "message": describe(problem)}
