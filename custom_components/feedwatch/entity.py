"""What the entities of a feed, a topic and the whole integration have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import override

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import DOMAIN, LOGGER, SIGNAL_OUTBOX
from .feeds.collection import SIGNAL_FEED_ADDED
from .feeds.feed import Feed
from .feeds.topic import Topic
from .notices.messages import RefusedError
from .runtime import FeedwatchEntry


@callback
def add_for_each_feed(
    hass: HomeAssistant,
    entry: FeedwatchEntry,
    add_entities: AddConfigEntryEntitiesCallback,
    create: Callable[[Feed], Iterable[Entity]],
) -> None:
    """Add a platform's entities for the feeds that are there, and for those that come."""

    @callback
    def add(feed: Feed) -> None:
        add_entities(create(feed), config_subentry_id=feed.id)

    for feed in entry.runtime_data.feeds:
        add(feed)
    entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_FEED_ADDED, add))


class FeedEntity(Entity):
    """An entity of one feed. It stays available while the feed fails: `problem` tells that."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, entry: FeedwatchEntry, feed: Feed, description: EntityDescription) -> None:
        self.entity_description = description
        self._runtime = entry.runtime_data
        self._feed = feed
        self._attr_translation_key = description.key
        self._attr_unique_id = f"{feed.id}_{description.key}"
        self._attr_device_info = DeviceInfo(identifiers={(DOMAIN, feed.id)})

    async def async_update(self) -> None:
        """Refresh the feed, for `homeassistant.update_entity`, which cannot pass on an error."""
        try:
            self._runtime.feeds.refresh((self._feed,))
        except RefusedError as error:
            LOGGER.warning("Cannot refresh %s: %s", self._feed.name, error)


class WriteOnChange(Entity):
    """Writes its state only when that has changed. Most polls change one entity in eight."""

    @abstractmethod
    def shown(self) -> object:
        """All that the state and its attributes are made from."""

    def follow(self, listen: Callable[[Callable[[], None]], CALLBACK_TYPE]) -> None:
        """Look at `shown` whenever the listener is called."""
        written = self.shown()

        @callback
        def on_change() -> None:
            nonlocal written
            if (shown := self.shown()) != written:
                written = shown
                self.async_write_ha_state()

        self.async_on_remove(listen(on_change))


class FeedStateEntity(FeedEntity, WriteOnChange):
    """One whose state follows the feed."""

    @override
    async def async_added_to_hass(self) -> None:
        self.follow(self._feed.listen)


class TopicEntity(WriteOnChange):
    """An entity of one topic."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, topic: Topic, description: EntityDescription) -> None:
        self.entity_description = description
        self._topic = topic
        self._attr_translation_key = description.key
        self._attr_unique_id = f"{topic.id}_{description.key}"
        self._attr_device_info = DeviceInfo(identifiers={(DOMAIN, topic.id)})

    @override
    async def async_added_to_hass(self) -> None:
        self.follow(self._topic.listen)


class IntegrationEntity(Entity):
    """An entity of the integration as a whole."""

    _attr_has_entity_name = True
    _attr_should_poll = False

    def __init__(self, entry: FeedwatchEntry, description: EntityDescription) -> None:
        self.entity_description = description
        self._runtime = entry.runtime_data
        self._attr_translation_key = description.key
        self._attr_unique_id = f"{entry.entry_id}_{description.key}"
        self._attr_device_info = DeviceInfo(
            identifiers={(DOMAIN, entry.entry_id)},
            entry_type=DeviceEntryType.SERVICE,
            name="Feedwatch",
        )


class OutboxEntity(IntegrationEntity):
    """One whose state follows the outbox."""

    @override
    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_OUTBOX, self._on_change))

    @callback
    def _on_change(self) -> None:
        self.async_write_ha_state()
