"""Whether a feed has a problem, and whether it holds an active alert."""

from math import inf
from typing import Any, override

from homeassistant.components.binary_sensor import (
    BinarySensorDeviceClass,
    BinarySensorEntity,
    BinarySensorEntityDescription,
)
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import DOMAIN
from .core.alerts.timing import blind_at
from .entity import FeedStateEntity, add_for_each_feed
from .feeds.alerts import SIGNAL_ALERTS_SETTING
from .feeds.feed import Feed
from .notices.messages import describe
from .notices.times import now
from .runtime import FeedwatchEntry

PARALLEL_UPDATES = 0

PROBLEM = BinarySensorEntityDescription(
    key="problem",
    device_class=BinarySensorDeviceClass.PROBLEM,
    entity_category=EntityCategory.DIAGNOSTIC,
)
ALERT = BinarySensorEntityDescription(key="alert", device_class=BinarySensorDeviceClass.SAFETY)


async def async_setup_entry(
    hass: HomeAssistant, entry: FeedwatchEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the binary sensors."""
    registry = er.async_get(hass)

    def alert_sensors(feed: Feed) -> list[FeedStateEntity]:
        """A feed has this sensor only while it has the setting."""
        if feed.settings.alerts:
            return [AlertSensor(entry, feed, ALERT)]
        unique_id = f"{feed.id}_{ALERT.key}"
        if entity_id := registry.async_get_entity_id(Platform.BINARY_SENSOR, DOMAIN, unique_id):
            registry.async_remove(entity_id)
        return []

    @callback
    def on_setting(feed: Feed) -> None:
        add_entities(alert_sensors(feed), config_subentry_id=feed.id)

    add_for_each_feed(
        hass,
        entry,
        add_entities,
        lambda feed: [ProblemSensor(entry, feed, PROBLEM), *alert_sensors(feed)],
    )
    entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_ALERTS_SETTING, on_setting))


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


class AlertSensor(FeedStateEntity, BinarySensorEntity):
    """On while an alert that passes the feed's filters is active."""

    _unrecorded_attributes = frozenset({"headlines"})

    @override
    def shown(self) -> object:
        return self.available, self.extra_state_attributes

    @property
    @override
    def available(self) -> bool:
        """`off` says that there is no alert, which a feed that has long failed cannot tell."""
        return self.is_on or now() < (blind_at(self._feed.state) or inf)

    @property
    @override
    def is_on(self) -> bool:
        return self._feed.summary.alerts.count > 0

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        alerts = self._feed.summary.alerts
        return {
            "count": alerts.count,
            "severity": alerts.severity.capitalize() if alerts.severity.rank else None,
            "headlines": list(alerts.headlines),
        }
