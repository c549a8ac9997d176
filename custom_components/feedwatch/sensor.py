"""Sensors for each feed and topic, and for the whole integration."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, override

from homeassistant.components.sensor import (
    SensorDeviceClass,
    SensorEntity,
    SensorEntityDescription,
    SensorStateClass,
)
from homeassistant.const import MAX_LENGTH_STATE_STATE, EntityCategory, UnitOfTime
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .const import SIGNAL_LIBRARY
from .core.deliveries import Status
from .entity import (
    FeedStateEntity,
    IntegrationEntity,
    OutboxEntity,
    TopicEntity,
    WriteOnChange,
    add_for_each_feed,
)
from .feeds.feed import Feed
from .feeds.topic import Topic
from .feeds.topics import SIGNAL_TOPIC_ADDED
from .polling.payloads import card_entry
from .polling.schedule import Summary
from .runtime import FeedwatchEntry
from .storage.feeds import Headline

PARALLEL_UPDATES = 0
# An empty unit, since a word would read "1 items". With none at all, history draws no graph.
COUNT = ""
# Past this many feeds, one more sensor each would take Home Assistant's 10,000 enabled entities.
MAX_STATUS_SENSORS = 800


@dataclass(frozen=True, kw_only=True)
class Description[T](SensorEntityDescription):
    """A sensor, and how its value is read."""

    value_fn: Callable[[T], datetime | int | str | None]
    to_the_minute: bool = False
    """A forecast moves by seconds with every poll in the queue, which is worth no new state."""

    def worth_writing(self, source: T) -> object:
        """The part of the value whose change is written."""
        value = self.value_fn(source)
        if self.to_the_minute and isinstance(value, datetime):
            return value.replace(second=0)
        return value


def _time(at: float | None) -> datetime | None:
    return None if at is None else dt_util.utc_from_timestamp(int(at))


def _newest_title(latest: Sequence[Headline]) -> str | None:
    return latest[0].title[:MAX_LENGTH_STATE_STATE] if latest else None


def _status(feed: Feed) -> str:
    if feed.problem:
        return feed.problem.reason
    return "paused" if feed.paused else "ok"


FEED_SENSORS: tuple[Description[Feed], ...] = (
    Description(
        key="next_due_at",
        device_class=SensorDeviceClass.TIMESTAMP,
        to_the_minute=True,
        value_fn=lambda feed: _time(feed.next_attempt_at),
    ),
    Description(
        key="new_items",
        native_unit_of_measurement=COUNT,
        value_fn=lambda feed: feed.state.new_items,
    ),
    Description(
        key="total_items",
        native_unit_of_measurement=COUNT,
        state_class=SensorStateClass.TOTAL_INCREASING,
        value_fn=lambda feed: feed.record.total,
    ),
    Description(
        key="backlog", native_unit_of_measurement=COUNT, value_fn=lambda feed: feed.summary.backlog
    ),
    Description(
        key="unread", native_unit_of_measurement=COUNT, value_fn=lambda feed: feed.summary.unread
    ),
    Description(
        key="last_poll_at",
        device_class=SensorDeviceClass.TIMESTAMP,
        entity_category=EntityCategory.DIAGNOSTIC,
        entity_registry_enabled_default=False,
        value_fn=lambda feed: _time(feed.state.last_poll_at),
    ),
)
LATEST: Description[Feed] = Description(
    key="latest", value_fn=lambda feed: _newest_title(feed.summary.headlines)
)
STATUS: Description[Feed] = Description(
    key="status", entity_category=EntityCategory.DIAGNOSTIC, value_fn=_status
)

TOPIC_UNREAD: Description[Topic] = Description(
    key="unread", native_unit_of_measurement=COUNT, value_fn=lambda topic: topic.unread
)
TOPIC_LATEST: Description[Topic] = Description(
    key="latest", value_fn=lambda topic: _newest_title(topic.headlines)
)

SUMMARY_SENSORS: tuple[Description[Summary], ...] = (
    Description(
        key="next_due_at",
        device_class=SensorDeviceClass.TIMESTAMP,
        to_the_minute=True,
        value_fn=lambda summary: _time(summary.next_due_at),
    ),
    Description(
        key="new_items_today",
        native_unit_of_measurement=COUNT,
        state_class=SensorStateClass.TOTAL_INCREASING,
        value_fn=lambda summary: summary.new_items_today,
    ),
    Description(
        key="failing_feeds",
        native_unit_of_measurement=COUNT,
        value_fn=lambda summary: summary.failing_feeds,
    ),
    Description(
        key="queue_delay",
        device_class=SensorDeviceClass.DURATION,
        entity_category=EntityCategory.DIAGNOSTIC,
        native_unit_of_measurement=UnitOfTime.SECONDS,
        suggested_display_precision=0,
        value_fn=lambda summary: summary.queue_delay,
    ),
)
ALL_UNREAD = SensorEntityDescription(key="unread", native_unit_of_measurement=COUNT)
WAITING_DELIVERIES = SensorEntityDescription(
    key="waiting_deliveries", native_unit_of_measurement=COUNT
)


async def async_setup_entry(
    hass: HomeAssistant, entry: FeedwatchEntry, add_entities: AddConfigEntryEntitiesCallback
) -> None:
    """Add the sensors."""
    add_entities(
        [
            *(SummarySensor(entry, description) for description in SUMMARY_SENSORS),
            AllUnreadSensor(entry, ALL_UNREAD),
            WaitingDeliveriesSensor(entry, WAITING_DELIVERIES),
        ]
    )
    add_for_each_feed(
        hass,
        entry,
        add_entities,
        lambda feed: [
            *(FeedSensor(entry, feed, description) for description in FEED_SENSORS),
            LatestSensor(entry, feed, LATEST),
            StatusSensor(entry, feed, STATUS),
        ],
    )

    @callback
    def add_topic(topic: Topic) -> None:
        sensors = TopicSensor(topic, TOPIC_UNREAD), TopicLatestSensor(topic, TOPIC_LATEST)
        add_entities(sensors, config_subentry_id=topic.id)

    for topic in entry.runtime_data.feeds.topics:
        add_topic(topic)
    entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_TOPIC_ADDED, add_topic))


class FeedSensor(FeedStateEntity, SensorEntity):
    """One value of a feed."""

    entity_description: Description[Feed]

    @property
    @override
    def native_value(self) -> datetime | int | str | None:
        return self.entity_description.value_fn(self._feed)

    @override
    def shown(self) -> object:
        return self.entity_description.worth_writing(self._feed)


class StatusSensor(FeedSensor):
    """The reason for a problem, which the device's page would otherwise hide in an attribute."""

    @property
    @override
    def entity_registry_enabled_default(self) -> bool:
        return len(self._runtime.feeds.by_id) <= MAX_STATUS_SENSORS


class LatestSensor(FeedSensor):
    """The newest title, and the newest items for other people's cards."""

    _unrecorded_attributes = frozenset({"entries"})

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        return {"entries": [card_entry(item) for item in self._feed.summary.headlines]}

    @override
    def shown(self) -> object:
        return self._feed.summary.headlines


class TopicSensor(TopicEntity, SensorEntity):
    """One value of a topic."""

    entity_description: Description[Topic]

    @property
    @override
    def native_value(self) -> datetime | int | str | None:
        return self.entity_description.value_fn(self._topic)

    @override
    def shown(self) -> object:
        return self.native_value


class TopicLatestSensor(TopicSensor):
    """A topic's newest title, and its newest items for other people's cards."""

    _unrecorded_attributes = frozenset({"entries"})

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        return {"entries": [card_entry(item) for item in self._topic.headlines]}

    @override
    def shown(self) -> object:
        return self._topic.headlines


class SummarySensor(IntegrationEntity, WriteOnChange, SensorEntity):
    """One value for all feeds."""

    entity_description: Description[Summary]

    @override
    async def async_added_to_hass(self) -> None:
        self.follow(self._runtime.coordinator.async_add_listener)

    @override
    def shown(self) -> object:
        return self.entity_description.worth_writing(self._runtime.coordinator.data)

    @property
    @override
    def native_value(self) -> datetime | int | str | None:
        return self.entity_description.value_fn(self._runtime.coordinator.data)


class AllUnreadSensor(IntegrationEntity, WriteOnChange, SensorEntity):
    """How many items of all feeds nobody has read."""

    @override
    async def async_added_to_hass(self) -> None:
        self.follow(partial(async_dispatcher_connect, self.hass, SIGNAL_LIBRARY))

    @override
    def shown(self) -> object:
        return self.native_value

    @property
    @override
    def native_value(self) -> int:
        return sum(feed.summary.unread for feed in self._runtime.feeds)


class WaitingDeliveriesSensor(OutboxEntity, SensorEntity):
    """How many deliveries are still to be sent."""

    @property
    @override
    def native_value(self) -> int:
        return self._runtime.outbox.count(Status.WAITING)
