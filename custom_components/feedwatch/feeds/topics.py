"""The collection that owns the topics. It follows the subentries, the labels and the items."""

import asyncio
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from heapq import nlargest
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers.area_registry import EVENT_AREA_REGISTRY_UPDATED
from homeassistant.helpers.device_registry import EVENT_DEVICE_REGISTRY_UPDATED
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.entity_registry import EVENT_ENTITY_REGISTRY_UPDATED
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN, SIGNAL_LIBRARY, SUBENTRY_TOPIC
from ..core.items.query import ItemQuery
from ..core.items.topics import Selection
from ..library.library import Library
from ..library.scope import Scope
from ..notices.times import now
from ..storage import topics as stored
from ..storage.database import StorageError, get_database
from ..storage.feeds import HEADLINES, FeedSummary, Headline
from ..storage.topics import SelectionSummary
from .devices import forget_users_name, register_device
from .feed import Feed
from .topic import Topic

SIGNAL_TOPIC_ADDED: SignalType[Topic] = SignalType(f"{DOMAIN}_topic_added")

# These may change which feeds have a label or are exposed, or how far away an item is.
_EVENTS: tuple[Any, ...] = (
    EVENT_AREA_REGISTRY_UPDATED,
    EVENT_DEVICE_REGISTRY_UPDATED,
    EVENT_ENTITY_REGISTRY_UPDATED,
    EVENT_CORE_CONFIG_UPDATE,
)


class Topics:
    """The topics of the config entry. `feeds` are those that are there, by id."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, library: Library, feeds: Mapping[str, Feed]
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._library = library
        self._feeds = feeds
        self._by_id: dict[str, Topic] = {}
        self._is_resolved = False
        self._shown: dict[str, FeedSummary] = {}
        """By feed, the summary that it had when the topics' sensors last looked at it."""
        self._redrawn: set[Topic] = set()
        """Those that take other feeds or items than their sensors show."""
        self._changed = asyncio.Event()
        self._lock = asyncio.Lock()

    def __iter__(self) -> Iterator[Topic]:
        self._resolve()
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, topic_id: str) -> Topic | None:
        """The topic of a subentry."""
        self._resolve()
        return self._by_id.get(topic_id)

    @callback
    def start(self) -> None:
        """Follow changes until the config entry is unloaded."""
        hass, on_unload = self._hass, self._entry.async_on_unload
        on_unload(async_dispatcher_connect(hass, SIGNAL_LIBRARY, self._on_items))
        for event_type in _EVENTS:
            on_unload(hass.bus.async_listen(event_type, self._on_event))
        self._entry.async_create_background_task(
            hass, self._async_follow(), f"{DOMAIN} topics", eager_start=False
        )

    @callback
    def sync(self) -> None:
        """Add, change and remove topics as the subentries say. Call it after the feeds are done."""
        subentries = {
            topic_id: subentry
            for topic_id, subentry in self._entry.subentries.items()
            if subentry.subentry_type == SUBENTRY_TOPIC
        }
        before = [(topic, topic.name) for topic in self._by_id.values()]
        self._by_id = {key: topic for key, topic in self._by_id.items() if key in subentries}
        self._is_resolved = False
        for topic_id, subentry in subentries.items():
            if (topic := self._by_id.get(topic_id)) is None:
                device_id = register_device(self._hass, self._entry, subentry)
                topic = self._by_id[topic_id] = Topic(self._hass, subentry, device_id)
                self._redrawn.add(topic)
                async_dispatcher_send(self._hass, SIGNAL_TOPIC_ADDED, topic)
            elif subentry.data is not topic.data or subentry.title != topic.name:
                old_name = topic.name
                topic.configure(subentry)
                register_device(self._hass, self._entry, subentry)
                if topic.name != old_name:
                    forget_users_name(self._hass, topic.device_id, old_name)
        self._changed.set()
        if [(topic, topic.name) for topic in self._by_id.values()] != before:
            async_dispatcher_send(self._hass, SIGNAL_LIBRARY)

    async def async_settle(self) -> None:
        """Return when the topics hold their items, and their sensors say so."""
        async with self._lock:
            topics = list(self)
            redrawn, self._redrawn = self._redrawn, set()
            shown = {feed_id: feed.summary for feed_id, feed in self._feeds.items()}
            changed = {key for key in shown if shown[key] is not self._shown.get(key)}
            try:
                await self._library.matches.async_update()
                await self._async_show(topics, changed, redrawn)
            except BaseException:
                self._redrawn |= set(topics)
                raise
            self._shown = shown

    async def _async_follow(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            with suppress(StorageError):  # That has a repair of its own.
                await self.async_settle()

    async def _async_show(
        self, topics: Collection[Topic], changed: set[str], redrawn: Collection[Topic]
    ) -> None:
        due = {
            topic: topic.scope.feed_ids if topic in redrawn else topic.scope.feed_ids & changed
            for topic in topics
        }
        summaries: Mapping[str, SelectionSummary] = {}
        if narrowed := {key for topic in due for key in due[topic] if key in topic.scope.within}:
            summaries = await get_database(self._hass).async_query(
                stored.summaries, narrowed, now()
            )
        for topic, feed_ids in due.items():
            if topic in redrawn:
                topic.parts = {}
            parts = {key: self._part(topic, key, summaries) for key in feed_ids}
            if topic in redrawn or any(parts[key] != topic.parts.get(key) for key in parts):
                await self._async_update(topic, parts, is_redrawn=topic in redrawn)

    def _part(
        self, topic: Topic, feed_id: str, summaries: Mapping[str, SelectionSummary]
    ) -> SelectionSummary:
        if feed_id in topic.scope.within:
            (name,) = topic.scope.within[feed_id]
            return summaries.get(name, SelectionSummary())
        summary = feed.summary if (feed := self._feeds.get(feed_id)) else FeedSummary()
        return SelectionSummary(summary.unread, version=summary.headlines)

    async def _async_update(
        self, topic: Topic, parts: dict[str, SelectionSummary], *, is_redrawn: bool
    ) -> None:
        """Marks change the count alone."""
        old, empty = topic.parts, SelectionSummary()
        topic.parts = old | parts
        if is_redrawn or any(parts[key].version != old.get(key, empty).version for key in parts):
            found = await self._library.async_find(_with_newest(topic), ItemQuery(), HEADLINES)
            topic.headlines = tuple(Headline.of(kept.item) for _, kept in found)
        topic.unread = sum(part.unread for part in topic.parts.values())
        topic.notify()

    def _resolve(self) -> None:
        """Only when asked, since an import or a start brings hundreds of reasons in a row."""
        if self._is_resolved:
            return
        self._is_resolved = True
        redrawn = {topic for topic in self._by_id.values() if topic.resolve(self._feeds.values())}
        self._redrawn |= redrawn
        wanted: dict[str, dict[str, Selection]] = {}
        for topic in self._by_id.values():
            for feed_id, (name,) in topic.scope.within.items():
                device_id = self._feeds[feed_id].device_id
                wanted.setdefault(feed_id, {})[name] = topic.selections[device_id]
        self._library.matches.want(wanted)
        if redrawn:
            async_dispatcher_send(self._hass, SIGNAL_LIBRARY)

    @callback
    def _on_items(self) -> None:
        if self._by_id:
            self._library.matches.note_change()
            self._changed.set()

    @callback
    def _on_event(self, event: Event) -> None:
        if self._by_id and event.data.get("action") != "create":
            self._is_resolved = False
            self._changed.set()


def _with_newest(topic: Topic) -> Scope[Feed]:
    """The newest ten items are in the ten feeds whose newest item is newest."""
    scope = topic.latest_scope
    times = {
        feed_id: part.newest_at
        for feed_id, part in topic.parts.items()
        if feed_id in scope.within and part.newest_at is not None
    }
    cutoff = min(nlargest(HEADLINES, times.values()), default=0)
    recent = {feed_id for feed_id, at in times.items() if at >= cutoff}
    return scope.only(lambda feed: feed.id in recent or feed.id not in scope.within)
