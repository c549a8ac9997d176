"""Checking, trying, adding and changing topics, for the form and the actions alike."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import probatio
from homeassistant.config_entries import ConfigSubentry
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import label_registry as lr

from ..const import SUBENTRY_TOPIC
from ..core.items.rules import PATTERN_TESTS
from ..core.items.topics import MAX_TOPICS
from ..notices.messages import RefusedError
from ..storage.queries import LibraryItem
from .collection import Feeds
from .feed import Feed
from .rules import async_check_patterns, storable
from .settings import clean_values
from .topic import Topic, feeds_of, query_of

MAX_SEARCH = 200
PREVIEW_ITEMS = 10

_AS_FOR_FEEDS = ("name", "include", "exclude", "rules")
SETTINGS = (*_AS_FOR_FEEDS, "feeds", "labels", "search")


def given_settings(topic: Topic) -> dict[str, Any]:
    """A topic's settings as a user would give them."""
    return dict(topic.data) | {"name": topic.name}


async def async_checked(
    feeds: Feeds, given: Mapping[str, Any], topic: Topic | None = None
) -> dict[str, Any]:
    """The checked settings of a new topic, or those of `topic` with the given changes."""
    kept = given_settings(topic) if topic else {}
    given = kept | dict(given)
    settings = clean_values({name: given.get(name) for name in _AS_FOR_FEEDS})
    if "name" not in settings:
        raise RefusedError("name_required", setting="name")
    known = {
        "feeds": {feed.device_id for feed in feeds},
        "labels": {label.label_id for label in lr.async_get(feeds.hass).async_list_labels()},
    }
    for name, reason in (("feeds", "unknown_feed"), ("labels", "unknown_label")):
        if ids := list(dict.fromkeys(_texts(cv.ensure_list(given.get(name) or None), name))):
            # One that has been deleted stays, or the topic would come to hold all feeds.
            if unknown := set(ids) - known[name] - set(kept.get(name, ())):
                raise RefusedError(reason, setting=name, id=min(unknown)[:100])
            settings[name] = ids
    if search := " ".join(_texts([given.get("search") or ""], "search")[0].split()):
        if len(search) > MAX_SEARCH:
            raise RefusedError("search_too_long", setting="search", limit=MAX_SEARCH)
        settings["search"] = search
    rules = settings.get("rules", ())
    await async_check_patterns(feeds.hass, rules)
    if rules != kept.get("rules") and any(rule["test"] in PATTERN_TESTS for rule in rules):
        await async_preview(feeds, settings)  # It refuses a slow pattern.
    return settings


async def async_preview(
    feeds: Feeds, settings: Mapping[str, Any]
) -> list[tuple[Feed, LibraryItem]]:
    """The newest kept items that a topic would hold, and one more if there is any."""
    held = feeds_of(feeds.hass, settings, feeds)
    return await feeds.library.async_find(held, query_of(settings), PREVIEW_ITEMS + 1)


def check_room(feeds: Feeds) -> None:
    """Refuse a new topic past the limit."""
    if len(feeds.topics) >= MAX_TOPICS:
        raise RefusedError("too_many_topics", limit=MAX_TOPICS)


def topic_with_id(feeds: Feeds, topic_id: str) -> Topic:
    """The topic, or a refusal if it has been deleted."""
    if (topic := feeds.topics.get(topic_id)) is None:
        raise RefusedError("no_such_topic")
    return topic


def data_of(settings: Mapping[str, Any]) -> dict[str, Any]:
    """What a subentry stores beside its title."""
    return {name: value for name, value in settings.items() if name != "name"}


def add_topic(feeds: Feeds, settings: Mapping[str, Any]) -> Topic:
    """Store a new topic."""
    check_room(feeds)
    subentry = ConfigSubentry(
        data=MappingProxyType(data_of(settings)),
        subentry_type=SUBENTRY_TOPIC,
        title=settings["name"],
        unique_id=None,
    )
    feeds.hass.config_entries.async_add_subentry(feeds.entry, subentry)
    return topic_with_id(feeds, subentry.subentry_id)


def update_topic(feeds: Feeds, topic_id: str, changes: Mapping[str, Any]) -> None:
    """Store some checked settings, and keep the rest. None clears one."""
    changed = given_settings(topic_with_id(feeds, topic_id)) | dict(changes)
    settings = {name: value for name, value in changed.items() if value is not None}
    feeds.hass.config_entries.async_update_subentry(
        feeds.entry,
        feeds.entry.subentries[topic_id],
        title=settings["name"],
        data=data_of(settings),
    )


def _texts(values: list[Any], setting: str) -> list[str]:
    try:
        return list(map(storable, values))
    except probatio.Invalid, ValueError:
        raise RefusedError("invalid_text", setting=setting) from None
